#include "experiments/input/cells.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"

namespace playout::input {

std::size_t RowSplitter::find_separator() const {
  for (std::size_t at = 0; at < rest_.size(); ++at) {
    if (rest_[at] != separator_ && (rest_[at] != '\t' || separator_ != kSpaces)) continue;
    // A Markdown table writes a bar within a cell as `\|`.
    if (separator_ != '|' || at == 0 || rest_[at - 1] != '\\') return at;
  }
  return rest_.size();
}

/// Reads from an opening quote to its closing quote, and returns the text between them.
std::string RowSplitter::read_quoted() {
  std::string text;
  for (rest_.remove_prefix(1);;) {
    const std::size_t end = rest_.find('"');
    text += rest_.substr(0, end);
    if (end == std::string_view::npos) {
      const std::optional<std::string_view> line = lines_.next();
      if (!line) refuse("a quote is never closed; close it");
      extra_bytes_ += line->size() + 1;
      if (extra_bytes_ > kLongestLine) {
        refuse(fmt::format("a quote is not closed within the limit of {} MiB; close it",
                           kLongestLine >> 20U));
      }
      text += '\n';
      rest_ = *line;
    } else {
      rest_.remove_prefix(end + 1);
      if (!rest_.starts_with('"')) return text;
      text += '"';
      rest_.remove_prefix(1);
    }
  }
}

std::string RowSplitter::next() {
  if (cells_++ > 0) rest_.remove_prefix(1);
  if (cells_ > kMostColumns) {
    refuse("more than the limit of " + with_commas(kMostColumns) +
           " columns; put one row on a line");
  }
  const auto is_padding = [&](char c) { return c == ' ' || (c == '\t' && separator_ != '\t'); };
  rest_ = {std::ranges::find_if_not(rest_, is_padding), rest_.end()};
  const std::string_view start = rest_;
  if (rest_.starts_with('"')) {
    const std::uint64_t first_line = lines_.line_number();
    const std::string text = read_quoted();
    if (const std::size_t end = find_separator(); trim(rest_.substr(0, end)).empty()) {
      rest_.remove_prefix(end);
      return std::string(trim(text));
    }
    if (lines_.line_number() != first_line) {
      refuse("a quote is not closed where its cell ends; close it, or remove it");
    }
  }
  rest_.remove_prefix(find_separator());
  const std::string_view text = trim(start.substr(0, start.size() - rest_.size()));
  return separator_ == '|' ? replace_all(text, "\\|", "|") : std::string(text);
}

void RowSplitter::refuse(std::string_view cause) const {
  throw InputError(fmt::format("line {}, column {}: {}", line_, cells_, cause));
}

bool is_blank(std::string_view cell) {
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
  if (cell.size() == 1 && cell[0] >= '0' && cell[0] <= '9' && cell[0] - '0' <= most)
    return cell[0] - '0';
  if (is_blank(cell.substr(cell.starts_with('\'') ? 1 : 0))) return 0;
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
  constexpr auto kYes =
      std::to_array<std::string_view>({"yes", "y", "true", "x", "✓", "✔", "✔\uFE0F", "✅"});
  constexpr auto kNo = std::to_array<std::string_view>({"no", "n", "false"});
  const std::string word = lower_case(cell);
  if (contains(kYes, word)) return 1;
  return contains(kNo, word) ? 0 : count_in(cell, kMostExtra);
}

}  // namespace playout::input
