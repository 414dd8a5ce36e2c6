#pragma once

#include <string>
#include <vector>

#include "experiments/table/table.hpp"

namespace playout {

/// Aligned columns under a ruled header: text to the left, numbers to the right.
std::string draw_table(const std::vector<Column>& columns, const std::vector<Row>& rows);

/// 0.53211 as 53.211%.
std::string percent(double fraction);

}  // namespace playout
