#include "sim/sevens/strategies/built_in.hpp"

#include "sim/input_error.hpp"
#include "sim/sevens/strategies/farthest.hpp"
#include "sim/sevens/strategies/first.hpp"
#include "sim/sevens/strategies/lanes.hpp"
#include "sim/text.hpp"

namespace playout::sevens {

const std::vector<BuiltIn>& built_in_strategies() {
  static const std::vector<BuiltIn> strategies = {
      {"random", "any playable card, uniformly", [](Rules) { return Strategy{}; }},
      {"first", "the first playable card in sort order", first},
      {"farthest", "the card farthest from seven", farthest},
      {"lanes", "opens the lanes that it needs, and blocks the rest", lanes},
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
