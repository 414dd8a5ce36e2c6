// Splitting a row into cells, and reading a number from a cell.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/input_error.hpp"

namespace playout::input {

/// As in the common spreadsheets.
inline constexpr std::size_t kMostColumns = 16'384;

/// The separator of a file with one column.
inline constexpr char kNoSeparator = '\n';
/// The separator of columns that are lined up with any number of spaces and tabs.
inline constexpr char kSpaces = ' ';

/// A row has more than kMostColumns cells.
class TooManyColumns : public InputError {
 public:
  using InputError::InputError;
};

/// Where a cell lies on its line, from its start to just past its end.
struct Span {
  std::size_t start = 0;
  std::size_t end = 0;
};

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
  /// In bytes, of the cells on the latest line. Kept only under kSpaces.
  const std::vector<Span>& spans() const { return spans_; }

 private:
  std::string_view skip_padding(std::string_view text) const;
  std::size_t find_separator(std::string_view text) const;
  std::string unquoted_cell(std::string_view text) const;
  bool read_quoted(std::string_view& rest);

  char separator_;
  std::vector<std::string> cells_;
  std::vector<Span> spans_;
  bool quote_open_ = false;
  std::size_t length_ = 0;
};

/// Whether `cell` is empty, or holds the dash that people put in place of nothing.
bool says_nothing(std::string_view cell);

/// A number, also as spreadsheets write it: `2.0`, `2,0`, `2.00E+00`, `'2`.
std::optional<double> number_in(std::string_view cell);

/// Such a number, if it is whole and from 0 to `most`, or 0 for a dash or nothing.
std::optional<int> count_in(std::string_view cell, int most);

/// The same, but throws InputError for any other cell, and for one that may be in thousands.
int parse_count_cell(std::string_view cell, int most);

inline constexpr int kMostExtra = 2;

/// A count up to kMostExtra, or a yes or no for 1 or 0.
std::optional<int> extra_count_in(std::string_view cell);
/// The same, but throws InputError for any other cell.
int parse_extra_count_cell(std::string_view cell);

}  // namespace playout::input
