#include "experiments/output/csv.hpp"

#include <charconv>
#include <cmath>
#include <iterator>

#include <fmt/core.h>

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
  return text.find_first_of("=+-@\t\r") == 0 && !is_signed_number(text);
}

void append(std::string& /*line*/, std::monostate /*empty*/) {}
void append(std::string& line, bool truth) { line += truth ? "true" : "false"; }
void append(std::string& line, std::int64_t number) { line += std::to_string(number); }
void append(std::string& line, std::uint64_t number) { line += std::to_string(number); }

void append(std::string& line, double number) {
  // Adding zero turns -0 into 0.
  if (!std::isnan(number)) fmt::format_to(std::back_inserter(line), "{:.10g}", number + 0.0);
}

void append(std::string& line, const std::string& text) {
  const bool needs_quotes = text.find_first_of(",\"\r\n") != std::string::npos;
  if (needs_quotes) line += '"';
  if (looks_like_formula(text)) line += '\'';
  for (const char c : text) line.append(c == '"' ? 2 : 1, c);
  if (needs_quotes) line += '"';
}

}  // namespace

void append_csv_field(std::string& line, const Cell& cell) {
  std::visit([&](const auto& value) { append(line, value); }, cell.value);
}

std::string csv_line(const Row& row) {
  std::string line;
  for (const Cell& cell : row) {
    if (&cell != row.data()) line += ',';
    append_csv_field(line, cell);
  }
  return line += '\n';
}

}  // namespace playout
