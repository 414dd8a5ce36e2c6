#include "experiments/table/csv.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/utf8.hpp"

namespace playout {
namespace {

bool is_signed_number(std::string_view text) {
  if (text.size() < 2 || (text[0] != '-' && text[0] != '+')) return false;
  // Users' own columns may have a decimal comma, or thousands set apart.
  std::string digits(text.substr(1));
  std::erase(digits, ',');
  std::erase(digits, '.');
  if (digits.ends_with('%')) digits.pop_back();
  if (digits.empty() || digits[0] < '0' || digits[0] > '9') return false;
  double number = 0;
  const char* const end = digits.data() + digits.size();
  return std::from_chars(digits.data(), end, number).ptr == end;
}

bool looks_like_formula(std::string_view text) {
  return !text.empty() && contains(std::string_view("=+-@\t\r"), text.front()) &&
         !is_signed_number(text);
}

void append(std::string& /*line*/, std::monostate /*empty*/) {}
void append(std::string& line, bool truth) { line += truth ? "true" : "false"; }
void append(std::string& line, std::integral auto number) {
  std::array<char, 20> digits{};
  line.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
}

void append(std::string& line, double number) {
  if (std::isnan(number)) return;
  std::array<char, 24> text{};
  // Adding zero turns -0 into 0.
  const auto end =
      std::to_chars(text.begin(), text.end(), number + 0.0, std::chars_format::general, 10);
  line.append(text.data(), end.ptr);
}

enum ByteKind : std::uint8_t { kNeedsQuotes = 1, kIsNotAscii = 2 };

/// The kinds of all its bytes, joined with `|`.
unsigned kinds_in(std::string_view text) {
  static constexpr auto kKinds = [] {
    std::array<std::uint8_t, 256> kinds{};
    std::fill(kinds.begin() + 0x80, kinds.end(), kIsNotAscii);
    kinds[','] = kinds['"'] = kinds['\r'] = kinds['\n'] = kNeedsQuotes;
    return kinds;
  }();
  unsigned kinds = 0;
  for (const unsigned char byte : text) kinds |= kKinds[byte];
  return kinds;
}

void append_valid(std::string& line, const std::string& text, bool needs_quotes) {
  if (needs_quotes) line += '"';
  if (looks_like_formula(text)) line += '\'';
  if (!needs_quotes) {
    line += text;
    return;
  }
  for (const char c : text) line.append(c == '"' ? 2 : 1, c);
  line += '"';
}

void append(std::string& line, const std::string& text) {
  const unsigned kinds = kinds_in(text);
  const bool needs_quotes = (kinds & kNeedsQuotes) != 0;
  (kinds & kIsNotAscii) == 0 ? append_valid(line, text, needs_quotes)
                             : append_valid(line, valid_utf8(text), needs_quotes);
}

void append_fields(std::string& line, const Row& row) {
  for (const Cell& cell : row) {
    if (&cell != row.data()) line += ',';
    std::visit([&](const auto& value) { append(line, value); }, cell.value);
  }
}

}  // namespace

std::string csv_line(const Row& row) {
  std::string line;
  append_fields(line, row);
  return line += '\n';
}

std::string option_text(const Cell& cell) {
  if (const auto* const text = std::get_if<std::string>(&cell.value)) return *text;
  if (const auto* const real = std::get_if<double>(&cell.value)) return fmt::format("{}", *real);
  std::string text;
  append_fields(text, {cell});
  return text;
}

CsvTable::CsvTable(const TableInfo& table, std::function<void(std::string_view)> write)
    : write_(std::move(write)) {
  const std::vector<std::string> names = table.column_names();
  write_(csv_line({names.begin(), names.end()}));
}

void CsvTable::set_options(const Row& options) {
  // The empty first cell stands for the row's own cells.
  Row cells(1);
  for (const Cell& option : options) cells.emplace_back(option_text(option));
  line_end_ = csv_line(cells);
}

void CsvTable::add(const Row& row) {
  line_.clear();
  append_fields(line_, row);
  write_(line_ += line_end_);
}

}  // namespace playout
