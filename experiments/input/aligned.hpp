// Tables whose columns are lined up with spaces. A cell there may be empty or hold several words,
// so a word's position on the line decides its column.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "experiments/input/cells.hpp"
#include "experiments/input/format.hpp"

namespace playout::input {

struct Word {
  std::string text;
  std::size_t start = 0;  ///< In the columns of a terminal, with a tab stop at every eighth.
  std::size_t end = 0;
  bool follows_one_space = false;  ///< Whether exactly one space parts it from the word before.
};

/// A heading for each word of the row, but only one for a known name such as `set bonus`.
/// `below` is the next line.
std::vector<Word> aligned_headings(RowSplitter& row, std::string_view below, const Format& format);

/// Puts each word of the row in the cell of the heading above it. If the words don't line up, it
/// takes them in order, and throws InputError if it is then unclear which cells are empty.
std::vector<std::string> aligned_cells(RowSplitter& row, const std::vector<Word>& headings);

}  // namespace playout::input
