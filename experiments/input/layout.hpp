// Working out from a file's first lines where its table starts, and how its cells are separated.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "experiments/input/cells.hpp"
#include "experiments/input/format.hpp"

namespace playout::input {

/// A header has at most this many filled lines above it.
inline constexpr std::size_t kMostTitleLines = 50;

struct Line {
  std::uint64_t number = 0;  ///< From 1.
  std::string text;
};

struct Layout {
  char separator = kNoSeparator;
  std::vector<std::string> headings;  ///< Empty for a list of items with no header.
  std::size_t header = 0;             ///< This and `first_row` are indexes into the lines.
  std::size_t first_row = 0;
  std::vector<Span> places;  ///< Of the headings, if they are lined up with spaces.
};

/// The header is the line that names the most columns before the rows begin.
/// Throws InputError if `lines` start neither with a table nor with a list of items.
Layout find_layout(const std::vector<Line>& lines, const Format& format);

/// Whether `line` is no row at all: blank, or a rule or a code fence from Markdown.
bool is_markup(std::string_view line);

/// Whether `line` is Excel's `sep=;`.
bool declares_separator(std::string_view line);

/// Whether `line` holds only separators and quotes.
bool is_empty_row(std::string_view line);

/// Whether `line` starts with `#`, other than in a spreadsheet's error value such as `#N/A`.
bool is_comment(std::string_view line);

/// The item on a line of a list, without quotes, empty cells after it, or a comment.
std::string item_on(std::string_view line);

}  // namespace playout::input
