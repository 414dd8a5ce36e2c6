#include "experiments/bots/native_names.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/text.hpp"
#include "experiments/config/config_text.hpp"
#include "experiments/config/numbers.hpp"
#include "experiments/config/option.hpp"
#include "sim/sevens/strategies/built_in.hpp"

namespace playout {
namespace {

using sevens::StrategyOption;

/// A built-in strategy, and the options that were typed after it.
struct Choice {
  const sevens::BuiltIn& strategy;
  sevens::OptionValues values;

  void set(std::string_view assignment) {
    std::vector<std::string> names(strategy.options.size());
    std::ranges::transform(strategy.options, names.begin(), &StrategyOption::name);
    if (names.empty()) throw InputError(strategy.name + " takes no options");

    const std::vector<std::string> sides = split(assignment, "=");
    if (sides.size() != 2) {
      throw InputError(fmt::format("{} is not an option and its value, as in {}:{}={}",
                                   quote(assignment), strategy.name, names.front(),
                                   strategy.options.front().fallback));
    }
    const std::string key = standard_key(sides[0]);
    const auto option = std::ranges::find(strategy.options, key, &StrategyOption::name);
    if (option == strategy.options.end()) {
      throw InputError(
          fmt::format("{} has no option {}; {}", strategy.name, quote(key), suggest(key, names)));
    }
    try {
      values[key] = parse_count(sides[1], option->least, option->most);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}:{}: {}", strategy.name, key, error.what()));
    }
  }
};

Choice parse_choice(std::string_view text) {
  const std::vector<std::string> parts = split(text, ":");
  if (lower_case(parts.front()) == "clairvoyant") {
    throw InputError(
        "clairvoyant sees every hand, so it is no player; compute its chance with "
        "`playout sevens exact --game 0 --games 100 --strategy clairvoyant`");
  }
  Choice choice{sevens::find_built_in(parts.front())};
  for (std::size_t i = 1; i < parts.size(); ++i) choice.set(parts[i]);
  return choice;
}

}  // namespace

bool names_policy(std::string_view name) { return lower_case(trim(name)).ends_with(".policy"); }

sevens::Policy read_policy(const std::string& path) {
  return sevens::parse_policy(read_config_text(path), path);
}

std::string standard_native_name(std::string_view text, const std::string& folder) {
  if (names_policy(text)) {
    std::string path = path_type().standardise(trim(text), folder);
    read_policy(path);
    return path;
  }
  const Choice choice = parse_choice(text);
  std::string name = choice.strategy.name;
  for (const auto& [key, value] : choice.values) name += fmt::format(":{}={}", key, value);
  return name;
}

sevens::Strategy make_native_strategy(const std::string& name, sevens::Rules rules) {
  if (names_policy(name)) return read_policy(name).strategy(rules);
  const Choice choice = parse_choice(name);
  return choice.strategy.make(rules, choice.values);
}

}  // namespace playout
