// Rows as a chunk's records. Checkpoints hold them, so the layout is fixed: for each cell, a word
// with its type in the low three bits and a text's length above them, and then its value in as
// many words as that takes, a text's first byte lowest.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "experiments/table/table.hpp"

namespace playout {

void pack_text(std::string_view text, std::vector<std::uint64_t>& records);
void pack_cell(const Cell& cell, std::vector<std::uint64_t>& records);

/// Takes a value for each cell of `row` off the front of `records`.
void unpack_row(std::span<const std::uint64_t>& records, Row& row);

}  // namespace playout
