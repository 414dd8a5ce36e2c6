#include "experiments/plugins/fault.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/process/child.hpp"

namespace playout {
namespace {

std::string flag(std::string_view name, std::string_view value) {
  return fmt::format(" --{} {}", name, pasteable_word(value));
}

}  // namespace

std::string_view to_string(FaultKind kind) {
  constexpr std::array<std::string_view, 8> kNames = {
      "illegal", "load", "error", "exit", "timeout", "total_time", "memory", "protocol"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::string ReplayCommand::of(std::uint64_t seed, std::uint64_t number,
                              const std::vector<std::string>& strategies) const {
  const std::size_t contestant = number % strategies.size();
  const std::string& opponent = strategies[(contestant + 1) % strategies.size()];
  std::string every_seat;
  bool opponents_agree = true;
  for (std::size_t seat = 0; seat < strategies.size(); ++seat) {
    every_seat += flag("seat", strategies[seat]);
    opponents_agree = opponents_agree && (seat == contestant || strategies[seat] == opponent);
  }
  const std::string two_sides = flag("strategy", strategies[contestant]) +
                                (opponent == "random" ? "" : flag("opponents", opponent));
  return fmt::format("playout {} replay --game {} --seed {}{}{}", game, number, seed,
                     opponents_agree ? two_sides : every_seat, flags);
}

BotFault::BotFault(Fault fault, std::string label, int seat, ReplayCommand replay)
    : fault_(std::move(fault)),
      label_(std::move(label)),
      seat_(seat),
      replay_(std::move(replay)),
      message_(describe()) {}

void BotFault::locate(std::uint64_t seed, std::uint64_t game,
                      const std::vector<std::string>& strategies) {
  game_ = game;
  message_ = describe() + "To see the game: " + replay_.of(seed, game, strategies);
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
