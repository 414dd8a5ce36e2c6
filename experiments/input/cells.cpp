#include "experiments/input/cells.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "base/line_reader.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"

namespace playout::input {

std::string_view RowSplitter::skip_padding(std::string_view text) const {
  const auto is_padding = [&](char c) { return c == ' ' || (c == '\t' && separator_ != '\t'); };
  return {std::ranges::find_if_not(text, is_padding), text.end()};
}

std::size_t RowSplitter::find_separator(std::string_view text) const {
  const auto separates = [&](char c) {
    return c == separator_ || (c == '\t' && separator_ == kSpaces);
  };
  // A Markdown table writes a bar within a cell as `\|`.
  const auto is_escaped = [&](std::size_t at) {
    return separator_ == '|' && at > 0 && text[at - 1] == '\\';
  };
  std::size_t at = 0;
  while (at < text.size() && (!separates(text[at]) || is_escaped(at))) ++at;
  return at;
}

std::string RowSplitter::unquoted_cell(std::string_view text) const {
  return separator_ == '|' ? replace_all(trim(text), "\\|", "|") : std::string(trim(text));
}

/// Moves `rest` into the last cell up to the closing quote, and tells whether there is one.
bool RowSplitter::read_quoted(std::string_view& rest) {
  while (true) {
    const std::size_t quote_at = rest.find('"');
    cells_.back() += rest.substr(0, quote_at);
    if (quote_at == std::string_view::npos) return false;
    rest.remove_prefix(quote_at + 1);
    if (!rest.starts_with('"')) return true;
    cells_.back() += '"';
    rest.remove_prefix(1);
  }
}

bool RowSplitter::add_line(std::string_view line) {
  const char* const line_start = line.data();
  spans_.clear();
  length_ += line.size() + 1;
  if (quote_open_ && length_ > kLongestLine) {
    throw InputError(fmt::format("a quote is not closed within the limit of {} MiB; close it",
                                 kLongestLine >> 20U));
  }
  while (true) {
    const bool continued = std::exchange(quote_open_, false);
    if (continued) {
      cells_.back() += '\n';
    } else if (cells_.size() == kMostColumns) {
      throw TooManyColumns(fmt::format("more than the limit of {} columns; put one row on a line",
                                       with_commas(kMostColumns)));
    } else {
      cells_.emplace_back();
      line = skip_padding(line);
    }

    const std::string_view start = line;
    const bool quoted = continued || line.starts_with('"');
    if (quoted) {
      line.remove_prefix(continued ? 0 : 1);
      quote_open_ = !read_quoted(line);
      if (quote_open_) return false;
    }
    const std::size_t end = find_separator(line);
    if (quoted && trim(line.substr(0, end)).empty()) {
      cells_.back() = std::string(trim(cells_.back()));
    } else if (continued) {
      throw InputError("a quote is not closed where its cell ends; close it, or remove it");
    } else {
      cells_.back() = unquoted_cell(start.substr(0, start.size() - line.size() + end));
    }
    if (separator_ == kSpaces) {
      spans_.push_back({static_cast<std::size_t>(start.data() - line_start),
                        static_cast<std::size_t>(line.data() - line_start) + end});
    }
    if (end == line.size()) return true;
    line.remove_prefix(end + 1);
  }
}

bool says_nothing(std::string_view cell) {
  return cell.empty() || cell == "-" || cell == "\u2013" || cell == "\u2014";
}

std::optional<double> number_in(std::string_view cell) {
  if (cell.starts_with('\'')) cell.remove_prefix(1);
  if (cell.starts_with('+')) cell.remove_prefix(1);
  if (cell.size() == 1 && cell[0] >= '0' && cell[0] <= '9') return cell[0] - '0';
  std::string digits(cell);
  std::ranges::replace(digits, ',', '.');

  double value = 0;
  const char* const end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, value);
  if (error != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::optional<int> count_in(std::string_view cell, int most) {
  if (says_nothing(cell.substr(cell.starts_with('\'') ? 1 : 0))) return 0;
  const std::optional<double> value = number_in(cell);
  if (!value || *value < 0 || *value > most || *value != std::floor(*value)) return std::nullopt;
  return static_cast<int>(*value);
}

int parse_count_cell(std::string_view cell, int most) {
  const std::optional<int> count = count_in(cell, most);
  if (!count) {
    throw InputError(fmt::format("{} is not a whole number from 0 to {}", quote(cell), most));
  }
  if ((cell.ends_with(".000") || cell.ends_with(",000")) && *count > 0 && *count <= most / 1000) {
    throw InputError(
        fmt::format("{0} could be {1} or {1}000; write one of those", quote(cell), *count));
  }
  return *count;
}

std::optional<int> extra_count_in(std::string_view cell) {
  constexpr auto kYes = std::to_array<std::string_view>({"yes", "y", "true", "x", "\u2713"});
  constexpr auto kNo = std::to_array<std::string_view>({"no", "n", "false"});
  const std::string word = lower_case(cell);
  if (contains(kYes, word)) return 1;
  return contains(kNo, word) ? 0 : count_in(cell, kMostExtra);
}

int parse_extra_count_cell(std::string_view cell) {
  if (const std::optional<int> count = extra_count_in(cell)) return *count;
  throw InputError(
      fmt::format("{} is not yes, no or a whole number from 0 to {}", quote(cell), kMostExtra));
}

}  // namespace playout::input
