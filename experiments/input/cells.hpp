// Splitting a row into cells, and reading a number from a cell.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace playout::input {

/// As in the common spreadsheets.
inline constexpr std::size_t kMostColumns = 16'384;

/// The separator of a file with one column.
inline constexpr char kNoSeparator = '\n';
/// The separator of columns that are lined up with any number of spaces and tabs.
inline constexpr char kSpaces = ' ';

/// Splits one row as RFC 4180 does, but trims each cell, and takes a quote for plain text unless it
/// surrounds the cell.
class RowSplitter {
 public:
  explicit RowSplitter(char separator, std::size_t likely_cells = 0) : separator_(separator) {
    cells_.reserve(likely_cells);
  }

  /// Whether the row ends with `line`; otherwise a quoted cell goes on in the next. Throws
  /// InputError for a stray quote and for a row past the limits.
  bool add_line(std::string_view line);

  std::vector<std::string>& cells() { return cells_; }

 private:
  std::string_view skip_padding(std::string_view text) const;
  std::size_t find_separator(std::string_view text) const;
  bool read_quoted(std::string_view& rest);

  char separator_;
  std::vector<std::string> cells_;
  bool quote_open_ = false;
  std::size_t length_ = 0;
};

/// Whether `cell` is empty, or holds the dash that people put in place of nothing.
bool says_nothing(std::string_view cell);

/// A count from 0 to `most`, also as spreadsheets write it: `2.0`, `2,0`, `2.00E+00`, `'2`, and for
/// 0 a dash or nothing. Throws InputError.
int parse_count_cell(std::string_view cell, int most);

}  // namespace playout::input
