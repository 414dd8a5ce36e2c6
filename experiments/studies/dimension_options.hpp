// What the Dimension studies share.
#pragma once

#include <vector>

#include "experiments/config/settings.hpp"
#include "experiments/output/table.hpp"
#include "solvers/dimension/solve.hpp"

namespace playout {

Option dimension_rules_option();
dimension::Rules dimension_rules(const Settings& settings);

/// `constraints,board,score,flag`.
std::vector<Column> solution_columns();
Row solution_row(const dimension::Deal& deal, const dimension::Solution& solution);

}  // namespace playout
