// Tables whose columns are lined up with spaces. A cell there may be empty or hold several words,
// so where a word stands says more than how many come before it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "experiments/input/cells.hpp"
#include "experiments/input/format.hpp"

namespace playout::input {

struct Word {
  std::string text;
  Span place;                    ///< In the columns of a terminal, with a tab stop at every eighth.
  bool follows_closely = false;  ///< One space after another word.
};

/// The words that a `splitter` of kSpaces found on `line`, which is the whole of its row.
std::vector<Word> words_on(std::string_view line, RowSplitter& splitter);

/// A heading for each word, but one for a name such as `set bonus` that stands apart.
std::vector<Word> aligned_headings(const std::vector<Word>& words, const Format& format);

/// Puts each word in the cell of the heading above it. Failing that, it takes the words in order,
/// or returns nothing if it is then unclear which cells are empty.
std::optional<std::vector<std::string>> aligned_cells(const std::vector<Word>& words,
                                                      const std::vector<Span>& headings);

}  // namespace playout::input
