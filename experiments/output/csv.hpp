#pragma once

#include <string>

#include "experiments/output/table.hpp"

namespace playout {

/// Appends `cell` as an RFC 4180 field. Reals get ten significant digits, whatever the locale. Text
/// that a spreadsheet would run as a formula gets an apostrophe in front, which keeps it text.
void append_csv_field(std::string& line, const Cell& cell);

/// The fields between commas, and a \n.
std::string csv_line(const Row& row);

}  // namespace playout
