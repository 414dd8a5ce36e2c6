#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/sevens/studies.hpp"
#include "sim/sevens/strategies/built_in.hpp"
#include "sim/sevens/vector_engine.hpp"

namespace playout {
namespace {

void list_strategies(Driver& /*driver*/, Results& results) {
  Table& strategies = results.table("strategies", {"strategy", "engine", "options", "description"});
  Table& options =
      results.table("options", {"strategy", "option", "default", "least", "most", "description"});
  for (const sevens::BuiltIn& strategy : sevens::built_in_strategies()) {
    std::vector<std::string> defaults;
    for (const auto& [name, help, default_value, least, most] : strategy.options) {
      defaults.push_back(fmt::format("{}={}", name, default_value));
      options.add({strategy.name, name, default_value, least, most, help});
    }
    const bool is_vector = sevens::VectorEngine::can_play(strategy.make({}));
    strategies.add({strategy.name, is_vector ? "vector" : "scalar", join(defaults, ":"),
                    strategy.description});
  }
  results.finding("Options follow a name, as in search:samples=512 or search:against=lanes.");
  results.finding(
      "Your own strategy is a FILE.py that defines rank, score_cards or human_turn, a FILE.cpp or "
      "FILE.so, a FILE.policy from `playout sevens train`, or exec:COMMAND.");
  results.finding(
      "Its parameters follow its name too, and as=NAME labels it: mine.py:greed=0.3:as=greedy.");
}

}  // namespace

StudyKind sevens_strategies() {
  return {.name = "sevens.strategies",
          .summary = "List the built-in strategies and their options",
          .example = "playout sevens strategies",
          .tables = {"strategies", "options"},
          .prepare = [](const Settings&, Environment&) {
            return Job{fmt::format("{} strategies", sevens::built_in_strategies().size()),
                       list_strategies};
          }};
}

}  // namespace playout
