#include "experiments/compare/vary.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace playout {
namespace {

constexpr std::string_view kDots = "..";
constexpr std::string_view kLog = ":log";

Variation read_variation(std::string_view text, std::string_view example) {
  const std::vector<std::string> sides = split(text, "=");
  if (sides.size() != 2 || sides[0].empty() || sides[1].empty()) {
    throw InputError(
        fmt::format("{} is not a parameter and its values, as in {}", quote(text), example));
  }
  return {sides[0], split(sides[1], ",")};
}

bool is_range(std::string_view text) {
  const std::size_t dots = text.find(kDots);
  return dots != std::string_view::npos && read_number(text.substr(0, dots)).has_value();
}

Value parse_values(const std::string& game, std::string_view text,
                   const ParseContext& /*context*/) {
  const Variation variation = read_variation(text, "greed=0,0.5,1");
  for (const std::string& value : variation.values) {
    if (is_range(value)) {
      throw InputError(quote(value) + " is a range, which only `" + game +
                       " tune` searches; list the values to try, as in greed=0,0.5,1");
    }
    if (value.empty() || value.find(':') != std::string::npos) {
      throw InputError(quote(text) + " has a value that is empty or contains a colon");
    }
    if (std::ranges::count(variation.values, value) > 1) {
      throw InputError(quote(text) + " lists " + quote(value) + " twice");
    }
  }
  return {.text = variation.parameter + "=" + join(variation.values, ","), .parsed = variation};
}

/// Two values with a comma between them are a range too, because a TOML array such as `[0, 2]`
/// arrives in that form.
Value parse_range(std::string_view text, const ParseContext& /*context*/) {
  const bool is_log = text.ends_with(kLog);
  auto [parameter, ends] =
      read_variation(text.substr(0, text.size() - (is_log ? kLog.size() : 0)), "greed=0..2");
  if (const std::string only = ends.front(); ends.size() == 1 && is_range(only)) {
    const std::size_t dots = only.find(kDots);
    ends = {only.substr(0, dots), only.substr(dots + kDots.size())};
  }
  // `0...2` could end at 2 or at .2.
  if (ends.size() != 2 || text.find("...") != std::string_view::npos ||
      ends[1].find(':') != std::string::npos) {
    throw InputError(quote(text) +
                     " gives no range to search; write it as in greed=0..2 or rate=0.001..1:log");
  }
  const ParameterRange range{parameter, parse_number(ends[0]), parse_number(ends[1]), is_log};
  if (range.low >= range.high || !std::isfinite(range.high - range.low)) {
    throw InputError(quote(text) + " must go from a lower number to a higher one");
  }
  if (is_log && range.low <= 0) {
    throw InputError(quote(text) + " must start above 0, since it ends with :log");
  }
  return {.text = fmt::format("{}={}..{}{}", parameter, range.low, range.high, is_log ? kLog : ""),
          .parsed = range};
}

template <class Item>
std::vector<Item> items_of_vary(const Settings& settings) {
  std::vector<Item> items;
  if (!settings.has("vary")) return items;
  for (const Value& value : settings.at("vary").values) {
    const auto& item = std::any_cast<const Item&>(value.parsed);
    if (contains(items, item.parameter, &Item::parameter)) {
      settings.refuse("vary", quote(item.parameter) + " is given twice");
    }
    items.push_back(item);
  }
  return items;
}

}  // namespace

double ParameterRange::at(double fraction) const {
  return is_log ? std::exp(std::lerp(std::log(low), std::log(high), fraction))
                : std::lerp(low, high, fraction);
}

double ParameterRange::fraction_of(double value) const {
  const auto place = [&](double x) { return is_log ? std::log(std::max(x, low)) : x; };
  return (place(value) - place(low)) / (place(high) - place(low));
}

Option vary_values_option(const std::string& game) {
  return {"vary",
          "values of a parameter, such as greed=0,0.5,1; may be repeated, and each combination "
          "makes a strategy",
          {.placeholder = "NAME=X,...",
           .parse = std::bind_front(parse_values, game),
           .split = split_assignments},
          kNoDefault,
          Effect::kRows,
          kTakesTable};
}

Option vary_ranges_option() {
  return {"vary",
          "a parameter and the range to search, such as greed=0..2 or rate=0.001..1:log; may be "
          "repeated",
          {.placeholder = "NAME=LOW..HIGH", .parse = parse_range, .split = split_assignments},
          kNoDefault,
          Effect::kResults,
          kRequired | kTakesTable};
}

std::vector<Variation> values_to_try(const Settings& settings) {
  return items_of_vary<Variation>(settings);
}

std::vector<ParameterRange> ranges_to_search(const Settings& settings) {
  return items_of_vary<ParameterRange>(settings);
}

}  // namespace playout
