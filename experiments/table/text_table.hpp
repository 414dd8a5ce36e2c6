#pragma once

#include <string>
#include <vector>

#include "experiments/table/table.hpp"

namespace playout {

/// Lines up the columns under their headings. Text is on the left, and numbers on the right.
std::string draw_table(const std::vector<Column>& columns, const std::vector<Row>& rows);

/// 0.53211 as 53.211%.
std::string percent(double fraction);

}  // namespace playout
