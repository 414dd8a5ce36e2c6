#include "experiments/sevens/bots/fault.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/process/child.hpp"
#include "sim/sevens/notation.hpp"

namespace playout {
namespace {

std::string flag(std::string_view name, std::string_view value) {
  return fmt::format(" --{} {}", name, pasteable_word(value));
}

std::string lineup_flags(const sevens::Lineup& lineup, std::size_t contestant) {
  const std::string& opponent = lineup[(contestant + 1) % lineup.size()]->name;
  std::string every_seat;
  bool opponents_agree = true;
  for (std::size_t seat = 0; seat < lineup.size(); ++seat) {
    every_seat += flag("seat", lineup[seat]->name);
    opponents_agree = opponents_agree && (seat == contestant || lineup[seat]->name == opponent);
  }
  if (!opponents_agree) return every_seat;
  return flag("strategy", lineup[contestant]->name) +
         (opponent == "random" ? "" : flag("opponents", opponent));
}

std::string rule_flags(sevens::Rules rules) {
  const sevens::Rules usual;
  std::string flags;
  if (rules.players != usual.players) flags += flag("players", std::to_string(rules.players));
  if (rules.names_opening()) flags += flag("opening", to_string(rules.starting_card()));
  if (rules.opening == sevens::Opening::kLaid) flags += flag("opening", "laid");
  if (rules.has_pass_limit()) flags += flag("pass-limit", std::to_string(rules.pass_limit));
  if (rules.objective != usual.objective) flags += flag("objective", to_string(rules.objective));
  if (rules.free_passes != 0) flags += flag("passes", std::to_string(rules.free_passes));
  if (rules.ace_high) flags += flag("ace", "high");
  return flags;
}

}  // namespace

std::string_view to_string(FaultKind kind) {
  constexpr std::array<std::string_view, 8> kNames = {
      "illegal", "load", "error", "exit", "timeout", "total_time", "memory", "protocol"};
  return kNames.at(static_cast<std::size_t>(kind));
}

BotFault::BotFault(Fault fault, std::string label, int seat, std::string flags)
    : fault_(std::move(fault)),
      label_(std::move(label)),
      seat_(seat),
      flags_(std::move(flags)),
      message_(describe()) {}

void BotFault::locate(sevens::Rules rules, std::uint64_t seed, std::uint64_t game,
                      const sevens::Lineup& lineup) {
  game_ = game;
  message_ = fmt::format("{}To see the game: {}{}", describe(),
                         replay_command(rules, seed, game, lineup), flags_);
}

void BotFault::blame_batch() {
  message_ = describe() +
             "It happened only when many games were asked about at once, so no replay shows it";
}

std::string BotFault::where() const {
  return fmt::format("{}seat {}: {}", game_ ? fmt::format("game {}, ", *game_) : "", seat_ + 1,
                     label_);
}

std::string BotFault::describe() const {
  return fmt::format("{} {}\n{}", printable(where()), fault_.reason,
                     indented(fault_.last_output, "  "));
}

std::string replay_command(sevens::Rules rules, std::uint64_t seed, std::uint64_t game,
                           const sevens::Lineup& lineup) {
  return fmt::format("playout sevens replay --game {} --seed {}{}{}", game, seed,
                     lineup_flags(lineup, game % lineup.size()), rule_flags(rules));
}

std::string indented(std::string_view printed, std::string_view margin) {
  std::string text;
  while (!printed.empty()) {
    const std::string line(printed.substr(0, printed.find('\n')));
    printed.remove_prefix(std::min(printed.size(), line.size() + 1));
    text += fmt::format("{}{}\n", margin, printable(line));
  }
  return text;
}

}  // namespace playout
