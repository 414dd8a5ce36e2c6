// Splits a row into cells, and reads a number from a cell.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/line_reader.hpp"

namespace playout::input {

/// The limit of the common spreadsheets.
inline constexpr std::size_t kMostColumns = 16'384;

/// The separator of a file with one column.
inline constexpr char kNoSeparator = '\n';
/// The separator of columns that are lined up with any number of spaces and tabs.
inline constexpr char kSpaces = ' ';

/// Splits one row as RFC 4180 does, but trims each cell, and treats a quote as plain text unless
/// quotes surround the cell.
class RowSplitter {
 public:
  /// `line` is the latest line of `lines`. A quoted cell may take further lines from them.
  RowSplitter(std::string_view line, char separator, LineReader& lines)
      : rest_(line), separator_(separator), lines_(lines), line_(lines.line_number()) {}

  bool at_end() const { return cells_ > 0 && rest_.empty(); }
  /// Throws InputError, with the line and column, for a stray quote or a row past the limits.
  std::string next();

  std::string_view rest() const { return rest_; }
  std::uint64_t line_number() const { return line_; }
  bool spans_lines() const { return lines_.line_number() != line_; }

 private:
  [[noreturn]] void refuse(std::string_view cause) const;
  std::size_t find_separator() const;
  std::string read_quoted();

  std::string_view rest_;
  char separator_;
  LineReader& lines_;
  std::uint64_t line_;
  std::size_t cells_ = 0;
  std::size_t extra_bytes_ = 0;  ///< The size of the row's lines after the first.
};

/// Whether `cell` is empty or holds only a dash.
bool is_blank(std::string_view cell);

/// A number, also in the forms that spreadsheets write: `2.0`, `2,0`, `2.00E+00`, `'2`.
std::optional<double> number_in(std::string_view cell);

/// A whole number from 0 to `most`. A blank cell is 0.
std::optional<int> count_in(std::string_view cell, int most);

/// Like count_in(), but throws InputError for any other cell, and for the ambiguous `1,000`.
int parse_count_cell(std::string_view cell, int most);

inline constexpr int kMostExtra = 2;

/// A count up to kMostExtra. A cell such as `yes` or `x` is 1, and a cell such as `no` is 0.
std::optional<int> extra_count_in(std::string_view cell);

}  // namespace playout::input
