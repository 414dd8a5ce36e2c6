#include "sim/sevens/strategies/built_in.hpp"

#include "base/input_error.hpp"
#include "base/text.hpp"
#include "sim/sevens/strategies/farthest.hpp"
#include "sim/sevens/strategies/first.hpp"
#include "sim/sevens/strategies/lanes.hpp"
#include "sim/sevens/strategies/learned.hpp"
#include "sim/sevens/strategies/search.hpp"

namespace playout::sevens {
namespace {

auto without_options(Strategy (*make)(Rules)) {
  return [make](Rules rules, const OptionValues&) { return make(rules); };
}

Strategy uniform(Rules /*rules*/) { return {}; }

}  // namespace

Strategy BuiltIn::make(Rules rules, OptionValues values) const {
  for (const StrategyOption& option : options) {
    values.try_emplace(option.name, option.default_value);
  }
  return factory(rules, values);
}

const std::vector<BuiltIn>& built_in_strategies() {
  static const std::vector<BuiltIn> strategies = {
      {"random", "any playable card, uniformly", without_options(uniform)},
      {"first", "the first playable card in sort order", without_options(first)},
      {"farthest", "the card farthest from seven", without_options(farthest)},
      {"lanes", "opens the lanes that it needs, and blocks the rest", without_options(lanes)},
      {"learned",
       "ranks cards by weights learned against random players",
       without_options(learned),
       {},
       to_string(learned_policy())},
      {"search",
       "plays each move out on deals that fit what it has seen",
       [](Rules rules, const OptionValues& values) { return search(rules, values.at("samples")); },
       {{"samples", "the most deals on which to compare the moves", kUsualSearchSamples, 1,
         100'000'000}},
       to_string(learned_policy())},
  };
  return strategies;
}

const BuiltIn& find_built_in(std::string_view name) {
  std::vector<std::string> names;
  for (const BuiltIn& strategy : built_in_strategies()) {
    if (strategy.name == lower_case(trim(name))) return strategy;
    names.push_back(strategy.name);
  }
  throw InputError("unknown strategy " + quote(name) + "; " + suggest(name, names));
}

}  // namespace playout::sevens
