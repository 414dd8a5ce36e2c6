#include "experiments/compare/replay_options.hpp"

#include <fmt/core.h>

namespace playout {
namespace {

/// Makes `option` an error if it is given together with `seat`.
Option unless_by_seat(Option option) {
  option.implied = [key = option.name](const Settings& settings) -> std::optional<std::string> {
    if (!settings.has("seat")) return std::nullopt;
    if (!settings.insists_on(key)) return "";
    settings.refuse(key, "--seat already names every seat's strategy; leave one of them out");
  };
  return option;
}

}  // namespace

std::vector<Option> replay_options(const NameReader& names) {
  return {
      {"game", "the game's number in its run, from 0", count_type(0, UINT64_MAX), "0"},
      unless_by_seat({"strategy", "the contestant, who has seat `game % players + 1`",
                      strategy_type(names), "random", Effect::kRows}),
      {"versus", "another strategy for the contestant: shows where the two first differ",
       strategy_type(names), kNoDefault, Effect::kRows},
      unless_by_seat(opponents_option(names)),
      {"seat", "in place of strategy and opponents, each seat's strategy in order; may be repeated",
       strategy_list_type(names), kNoDefault, Effect::kRows},
  };
}

std::vector<StrategyName> names_by_seat(const Settings& settings, const Roster& roster,
                                        std::string_view contestant) {
  const int players = roster.game().seats();
  if (settings.has("seat")) {
    std::vector<StrategyName> names = roster.named("seat");
    if (std::ssize(names) == players) return names;
    settings.refuse("seat", fmt::format("names {} strategies for {} players; name one for each",
                                        names.size(), players));
  }
  std::vector<StrategyName> names = roster.named(contestant);
  for (const StrategyName& name : roster.opponents()) {
    names.push_back(name.is_self() ? names.front() : name);
  }
  const auto seat = static_cast<int>(settings.count("game") % players);
  std::ranges::rotate(names, names.end() - seat);
  return names;
}

void check_replay(const Settings& settings, const Roster& roster) {
  for (const StrategyName& name : names_by_seat(settings, roster, "strategy"))
    roster.game().make(name);
  if (settings.has("versus")) {
    if (settings.has("seat")) settings.refuse("versus", "needs strategy in place of seat");
    roster.game().make(roster.named("versus").front());
  }
}

}  // namespace playout
