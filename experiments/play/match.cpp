#include "experiments/play/match.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/display_width.hpp"
#include "base/text.hpp"

namespace playout {
namespace {

int my_seat_from(const Settings& settings, std::uint64_t game, int seats) {
  if (!settings.has("my_seat")) return static_cast<int>(game % seats);
  const int seat = settings.integer("my_seat");
  if (seat > seats) settings.refuse("my_seat", "the game has only " + counted(seats, "seat"));
  return seat - 1;
}

std::vector<StrategyName> watched_strategies(const Settings& settings, const Roster& roster) {
  const int seats = roster.game().seats();
  std::vector<StrategyName> names = roster.named("opponents");
  if (names.size() == 1) names.resize(seats, StrategyName(names.front()));
  if (std::ssize(names) == seats) return names;
  settings.refuse("opponents", fmt::format("names {} strategies, but --watch fills {}; name one "
                                           "for all, or one for each",
                                           names.size(), counted(seats, "seat")));
}

}  // namespace

MatchSetup::MatchSetup(const Settings& settings, const Roster& roster)
    : game(settings.has("game") ? settings.count("game") : 0),
      my_seat(my_seat_from(settings, game, roster.game().seats())),
      is_watched(settings.is_on("watch")),
      strategies(is_watched ? watched_strategies(settings, roster) : roster.opponents()) {
  if (std::ranges::any_of(strategies, &StrategyName::is_self))
    settings.refuse("opponents", "self can't copy your play; name a strategy");
  if (is_watched) return;
  strategies.emplace(strategies.begin());
  std::ranges::rotate(strategies, strategies.end() - my_seat);
}

std::string MatchSetup::player_name(int seat) const {
  if (is_person(seat)) return "You";
  constexpr std::size_t kLongestLabel = 30;
  return fmt::format("Seat {} ({})", seat + 1,
                     printable(start_of(strategies[seat].label, kLongestLabel)));
}

std::vector<Option> match_options(const NameReader& names, std::string default_opponents) {
  return {
      {"opponents",
       "one strategy for all other seats, or one for each seat after yours, joined by +",
       opponents_type(names), std::move(default_opponents)},
      {"my_seat", "your seat, from 1 (default: `game % players + 1`)", count_type(1, 8)},
      {"game", "the number of the game to deal (default: a random one, or 0 if --seed is given)",
       count_type(0, UINT64_MAX)},
      {"watch", "let the opponents fill every seat, from seat 1, and watch from yours",
       switch_type()},
      seed_option(),
  };
}

std::string paragraph(std::string_view text) {
  constexpr std::size_t kColumns = 80;
  std::string lines;
  std::string line;
  for (const std::string& word : words_of(text, " ")) {
    if (!line.empty() && display_width(line + word) >= kColumns)
      lines += std::exchange(line, "") + "\n";
    line += (line.empty() ? "" : " ") + word;
  }
  return lines + line + "\n";
}

}  // namespace playout
