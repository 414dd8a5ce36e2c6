// Finds a table's header and separator from the first lines of its file.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/line_reader.hpp"
#include "experiments/input/aligned.hpp"
#include "experiments/input/cells.hpp"
#include "experiments/input/format.hpp"

namespace playout::input {

struct Layout {
  std::uint64_t header_line = 0;  ///< For a list, the line of its first item.
  playout::Bookmark first_row;
  char separator = kNoSeparator;
  std::vector<std::string> headings;  ///< Empty for a list.
  std::vector<Word> aligned;          ///< The headings with their positions, under kSpaces.

  /// The cells of the row that starts with `line`, the latest of `lines`. Throws InputError.
  std::vector<std::string> split(std::string_view line, LineReader& lines) const;
};

/// The header is the first line that names a main field and has a row below it. Throws InputError
/// if `lines` start with neither a table nor a list.
Layout find_layout(LineReader lines, const Format& format);

/// Whether `line` is blank, Excel's `sep=;`, a rule such as `---` or `===`, or a code fence.
bool is_markup(std::string_view line);

/// Whether `line` holds only separators and quotes.
bool is_empty_row(std::string_view line);

/// Whether `line` starts with `#`, other than in a spreadsheet's error value such as `#N/A`.
bool is_comment(std::string_view line);

}  // namespace playout::input
