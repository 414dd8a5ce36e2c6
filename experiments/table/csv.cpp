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

/// The most characters in a number or a truth value.
constexpr std::size_t kLongestNumber = 24;

// Each of these writes a field at `out`, where there must be room, and returns the field's end.
char* write_field(char* out, std::monostate /*empty*/) { return out; }

char* write_field(char* out, bool truth) {
  return truth ? std::copy_n("true", 4, out) : std::copy_n("false", 5, out);
}

char* write_field(char* out, std::integral auto number) {
  return std::to_chars(out, out + kLongestNumber, number).ptr;
}

char* write_field(char* out, double number) {
  if (std::isnan(number)) return out;
  // Adding zero turns -0 into 0.
  return std::to_chars(out, out + kLongestNumber, number + 0.0, std::chars_format::general, 10).ptr;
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

char* write_valid_text(char* out, std::string_view text, bool needs_quotes) {
  if (needs_quotes) *out++ = '"';
  if (looks_like_formula(text)) *out++ = '\'';
  if (!needs_quotes) return std::ranges::copy(text, out).out;
  for (const char c : text) out = std::fill_n(out, c == '"' ? 2 : 1, c);
  *out++ = '"';
  return out;
}

char* write_field(char* out, const std::string& text) {
  const unsigned kinds = kinds_in(text);
  const bool needs_quotes = (kinds & kNeedsQuotes) != 0;
  return (kinds & kIsNotAscii) == 0 ? write_valid_text(out, text, needs_quotes)
                                    : write_valid_text(out, valid_utf8(text), needs_quotes);
}

/// The fields between commas, and then `ending`. The result points into `buffer`.
std::string_view write_line(const Row& row, std::string_view ending, std::string& buffer) {
  std::size_t most = ending.size() + row.size() * (kLongestNumber + 1);
  for (const Cell& cell : row) {
    // A byte that is not UTF-8 becomes three bytes.
    if (const auto* const text = std::get_if<std::string>(&cell.value)) most += 3 * text->size();
  }
  if (buffer.size() < most) buffer.resize(most);
  char* out = buffer.data();
  for (const Cell& cell : row) {
    if (&cell != row.data()) *out++ = ',';
    out = std::visit([out](const auto& value) { return write_field(out, value); }, cell.value);
  }
  return {buffer.data(), std::ranges::copy(ending, out).out};
}

}  // namespace

std::string csv_line(const Row& row) {
  std::string buffer;
  return std::string(write_line(row, "\n", buffer));
}

std::string option_text(const Cell& cell) {
  if (const auto* const text = std::get_if<std::string>(&cell.value)) return *text;
  if (const auto* const real = std::get_if<double>(&cell.value)) return fmt::format("{}", *real);
  std::string buffer;
  return std::string(write_line({cell}, "", buffer));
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

void CsvTable::add(const Row& row) { write_(write_line(row, line_end_, buffer_)); }

}  // namespace playout
