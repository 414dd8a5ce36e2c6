#include "experiments/config/typed_list.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace playout {
namespace {

std::size_t leading_digits(std::string_view text) {
  return std::min(text.find_first_not_of("0123456789"), text.size());
}

/// Whether `separator` cuts a number into thousands, as in 1,500 or 12,000,000.5.
bool has_thousands(std::string_view text, char separator) {
  const std::size_t first = leading_digits(text);
  if (first < 1 || first > 3 || text.front() == '0' || first == text.size()) return false;
  std::size_t end = first;
  while (end < text.size() && text[end] == separator && leading_digits(text.substr(end + 1)) == 3)
    end += 4;
  return end > first && text.find(separator, end) == std::string_view::npos;
}

bool is_a_count(std::string_view text) try {
  parse_count(text);
  return true;
} catch (const InputError&) {
  return false;
}

}  // namespace

bool could_be_one_number(std::string_view text, OptionType::Syntax syntax) {
  if (text.find(',') == std::string_view::npos) return false;
  if (text.starts_with('+')) text.remove_prefix(1);
  // Nobody writes an item of a list as 00, but 1,00,000 is a hundred thousand in India.
  const auto has_leading_zero = [](const std::string& item) {
    return item.starts_with('0') && leading_digits(item) > 1;
  };
  if (has_thousands(text, ',') || std::ranges::any_of(split(text, ","), has_leading_zero))
    return true;
  // Many countries write 1500.5 as 1500,5 or 1.500,5.
  const std::string ungrouped = replace_all(text, ".", has_thousands(text, '.') ? "" : ".");
  const std::string with_point = replace_all(ungrouped, ",", ".");
  return syntax == OptionType::Syntax::kNumber ? read_number(with_point).has_value()
                                               : is_a_count(with_point);
}

std::optional<std::vector<std::string>> items_in_brackets(std::string_view text) {
  if (!text.starts_with('[') || !text.ends_with(']')) return std::nullopt;
  return split(text.substr(1, text.size() - 2), ",");
}

std::vector<std::string> numbers_in_range(std::string_view text, std::size_t earlier_values) {
  const std::string_view from = text.substr(0, text.find(".."));
  const std::string_view to = text.substr(from.size() + 2);
  if (!is_a_count(from) || !is_a_count(to) || to.starts_with('.') ||
      parse_count(from) > parse_count(to)) {
    throw InputError(quote(text) +
                     " is not a range like 2..8; give whole numbers, with the lower end first");
  }
  const std::uint64_t first = parse_count(from);
  const std::uint64_t steps = parse_count(to) - first;
  if (steps >= kMostGridPoints || earlier_values + steps >= kMostGridPoints) {
    throw InputError(fmt::format("{} takes the run past the limit of {} grid points", quote(text),
                                 with_commas(kMostGridPoints)));
  }
  std::vector<std::string> numbers;
  while (numbers.size() <= steps) numbers.push_back(std::to_string(first + numbers.size()));
  return numbers;
}

}  // namespace playout
