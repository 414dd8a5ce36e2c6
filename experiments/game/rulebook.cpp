#include "experiments/game/rulebook.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "experiments/plugins/fault.hpp"
#include "experiments/run/packed_rows.hpp"

namespace playout {

std::string UserCode::shown() const { return printable(Source().short_name(name, 1)); }

ParameterValues GameSetup::rule_values(const ParameterList& known) const {
  ParameterValues values;
  for (const auto& [name, text] : rules) {
    const auto rule = std::ranges::find(known, name, &Parameter::name);
    if (rule == known.end()) {
      throw InputError(fmt::format("{} has no rule {}; {}", code.shown(), quote(name),
                                   known.empty() ? "it has none" : describe(known)));
    }
    // If a rule's default is Python's None, the words none, true and false mean Python's constants.
    Parameter typed = *rule;
    const std::string word = typed.type == Parameter::Type::kAny ? lower_case(text) : "";
    if (word == "none") continue;
    if (word == "true" || word == "false") typed.type = Parameter::Type::kSwitch;
    values[name] = at_place("rule " + printable(name), [&] { return typed.read(rules.at(name)); });
  }
  return values;
}

void GameSetup::check_players(int least, int most) const {
  if (!players || (*players >= least && *players <= most)) return;
  throw InputError(fmt::format(
      "{} is for {}, not {}", code.shown(),
      least == most ? counted(least, "player") : fmt::format("{} to {} players", least, most),
      *players));
}

void Endings::clear_extra(std::size_t games) {
  counts.assign(extra == Extra::kProfile ? games : 0, {});
  measures.clear();
  moves.assign(extra == Extra::kMoves ? games : 0, {});
}

void Endings::add_move(std::size_t game, int seat, std::uint64_t choices, std::string_view move,
                       std::string_view view) {
  pack_cell(seat, moves[game]);
  pack_cell(choices, moves[game]);
  pack_text(move, moves[game]);
  pack_text(view, moves[game]);
}

std::string GameFault::with_output() const {
  return std::string(trim(what() + ("\n" + indented(output, "  "))));
}

GameFault GameFault::bad_seat(const UserCode& code, const std::string& value, int seats) {
  return GameFault(fmt::format("{}: seat() returned {}, but the seats are numbered from 0 to {}",
                               code.shown(), printable(value), seats - 1),
                   Kind::kSeat);
}

GameFault GameFault::bad_score(const UserCode& code, int seat, const std::string& value) {
  return GameFault(
      fmt::format("{}: score({}) returned {}, but a score must be a number from -{} to {}",
                  code.shown(), seat, printable(value), with_commas(game::detail::kLargestScore),
                  with_commas(game::detail::kLargestScore)),
      Kind::kScore);
}

GameFault GameFault::illegal_move(const Player& player, const std::string& value,
                                  const std::vector<std::string>& legal) {
  constexpr std::size_t kLongestList = 300;
  const std::string list = join(legal, ", ");
  return GameFault(printable(fmt::format("{} chose {}, but the legal moves were {}{}",
                                         player.name.label, value, start_of(list, kLongestList),
                                         list.size() > kLongestList ? "..." : "")));
}

}  // namespace playout
