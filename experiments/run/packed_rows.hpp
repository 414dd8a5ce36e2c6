// Stores rows in a chunk's records. Checkpoints hold these, so the layout must never change. Each
// cell starts with a word that has its type in the low three bits and, for a text, its length in
// the other bits. The value follows in as many words as it needs. A text's first byte is the lowest
// byte of its word.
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
