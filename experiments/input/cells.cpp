#include "experiments/input/cells.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/line_reader.hpp"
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
  return std::ranges::find_if(text, separates) - text.begin();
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
      throw InputError(fmt::format("more than the limit of {} columns; put one row on a line",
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
      cells_.back() = trim(start.substr(0, start.size() - line.size() + end));
    }
    if (end == line.size()) return true;
    line.remove_prefix(end + 1);
  }
}

bool says_nothing(std::string_view cell) {
  return cell.empty() || cell == "-" || cell == "\u2013" || cell == "\u2014";
}

int parse_count_cell(std::string_view cell, int most) {
  std::string digits(cell.substr(cell.starts_with('\'') ? 1 : 0));
  if (says_nothing(digits)) return 0;
  if (digits.starts_with('+')) digits.erase(0, 1);
  std::ranges::replace(digits, ',', '.');

  double value = 0;
  const char* const end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, value);
  if (error != std::errc() || stop != end || value < 0 || value > most ||
      value != std::floor(value)) {
    throw InputError(fmt::format("{} is not a whole number from 0 to {}", quote(cell), most));
  }
  const int count = static_cast<int>(value);
  if (digits.ends_with(".000") && count > 0 && count <= most / 1000) {
    throw InputError(
        fmt::format("{0} could be {1} or {1}000; write one of those", quote(cell), count));
  }
  return count;
}

}  // namespace playout::input
