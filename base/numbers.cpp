#include "base/numbers.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/text.hpp"

namespace playout {
namespace {

template <class Number>
std::optional<Number> read_whole_text(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

std::string plain_spelling(std::string_view text) {
  std::string plain = lower_case(trim(text));
  std::erase(plain, '_');
  if (plain.starts_with('+')) plain.erase(0, 1);
  return plain;
}

bool all_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// The number `digits` times ten to the `exponent`.
struct Decimal {
  std::string digits;
  int exponent = 0;
};

std::optional<int> read_exponent(std::string_view suffix) {
  if (suffix.empty()) return 0;
  if (suffix == "k") return 3;
  if (suffix == "m") return 6;
  if (suffix == "g" || suffix == "b") return 9;
  if (suffix == "t") return 12;
  if (!suffix.starts_with('e')) return std::nullopt;
  return read_whole_text<std::int16_t>(suffix.substr(suffix.starts_with("e+") ? 2 : 1));
}

std::optional<Decimal> read_decimal(std::string_view text) {
  Decimal decimal{std::string(text.substr(0, text.find_first_not_of("0123456789.")))};
  const std::optional<int> exponent = read_exponent(trim(text.substr(decimal.digits.size())));
  if (const std::size_t point = decimal.digits.find('.'); point != std::string::npos) {
    decimal.digits.erase(point, 1);
    decimal.exponent = -static_cast<int>(decimal.digits.size() - point);
  }
  if (!exponent || !all_digits(decimal.digits)) return std::nullopt;
  decimal.exponent += *exponent;
  return decimal;
}

/// 1.000 is one in some countries and a thousand in others.
bool is_ambiguous(std::string_view text) {
  const std::size_t point = text.find('.');
  return point >= 1 && point <= 3 && text.substr(point) == ".000" && text.front() != '0';
}

}  // namespace

std::uint64_t parse_count(std::string_view text, std::uint64_t least, std::uint64_t most) {
  const auto refusal = [&](std::string_view cause) {
    return InputError(fmt::format("{} {}; expected a whole number from {} to {}", quote(text),
                                  cause, with_commas(least), with_commas(most)));
  };
  const std::string plain = plain_spelling(text);
  if (plain.starts_with('-') && read_decimal(plain.substr(1))) throw refusal("is negative");
  if (is_ambiguous(plain)) throw refusal("could mean units or thousands");
  std::optional<Decimal> decimal = read_decimal(plain);
  if (!decimal) throw refusal("is not a count like 1000000, 1_000_000, 1e6 or 1M");

  auto& [digits, exponent] = *decimal;
  for (; exponent < 0 && !digits.empty(); ++exponent) {
    if (digits.back() != '0') throw refusal("is a fraction");
    digits.pop_back();
  }
  const auto count =
      read_whole_text<std::uint64_t>("0" + digits + std::string(std::max(exponent, 0), '0'));
  if (!count || *count > most) throw refusal("is too large");
  if (*count < least) throw refusal("is too small");
  return *count;
}

std::optional<double> read_number(std::string_view text) {
  std::string plain = plain_spelling(text);
  // With an exponent, 99.9% gives exactly the same double as 0.999. Dividing by 100 would not.
  if (plain.ends_with('%')) plain = std::string(trim(plain.substr(0, plain.size() - 1))) + "e-2";
  const std::optional<double> number = read_whole_text<double>(plain);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

double parse_number(std::string_view text) {
  if (const std::optional<double> number = read_number(text)) return *number;
  throw InputError(quote(text) + " is not a number like 0.95, 5e-4 or 95%");
}

}  // namespace playout
