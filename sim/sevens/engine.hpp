#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "sim/games.hpp"
#include "sim/sevens/strategy.hpp"

namespace playout::sevens {

using playout::Games;

/// What an engine supports. Each engine plays under all the rules.
struct Abilities {
  std::string_view engine;
  /// It runs strategies of this kind, and of the kinds before it.
  Strategy::Kind last_kind = Strategy::Kind::kPlayer;
  /// Whether every game can have one given deal.
  bool plays_fixed_deal = true;
  /// If false, the engine gives only sums.
  bool reports_each_game = true;
  /// If false, all its contestants meet the same opponents.
  bool plays_any_lineup = true;

  bool can_play(const Strategy& strategy) const { return strategy.kind() <= last_kind; }
};

inline constexpr Abilities kScalarAbilities{"scalar"};
inline constexpr Abilities kVectorAbilities{
    .engine = "vector", .last_kind = Strategy::Kind::kPosition, .plays_fixed_deal = false};
inline constexpr Abilities kGpuAbilities{.engine = "gpu",
                                         .last_kind = Strategy::Kind::kRanking,
                                         .plays_fixed_deal = false,
                                         .reports_each_game = false,
                                         .plays_any_lineup = false};

/// How a number of games ended: for each seat, a byte for each game.
struct Outcomes {
  /// The winner is the seat with none.
  std::array<std::vector<std::uint8_t>, kMostPlayers> cards_left;
  std::array<std::vector<std::uint8_t>, kMostPlayers> passes;
  /// Filled in only for the seats that have a bit in `seats_with_pips`, which the caller sets.
  std::array<std::vector<std::uint16_t>, kMostPlayers> pips_left;
  unsigned seats_with_pips = 0;

  /// The caller sets this to get the next three. A player who is out takes no turns.
  bool counts_turns = false;
  std::vector<std::uint16_t> turns;
  /// `Game::choices`, added up over the turns.
  std::vector<std::uint16_t> choices;
  /// The turns with two or more choices.
  std::vector<std::uint16_t> decisions;

  /// The caller sets this to get each game's moves, which only the scalar engine keeps.
  bool keeps_moves = false;
  std::vector<std::vector<Move>> moves;

  bool has_pips(int seat) const { return (seats_with_pips >> seat & 1) != 0; }

  void resize(int players, std::size_t games) {
    for (int seat = 0; seat < players; ++seat) {
      cards_left[seat].resize(games);
      passes[seat].resize(games);
      if (has_pips(seat)) pips_left[seat].resize(games);
    }
    for (auto* const counts : {&turns, &choices, &decisions})
      counts->resize(counts_turns ? games : 0);
    moves.resize(keeps_moves ? games : 0);
  }

  int winner(std::size_t game) const {
    int seat = 0;
    while (cards_left[seat][game] != 0) ++seat;
    return seat;
  }

  friend bool operator==(const Outcomes&, const Outcomes&) = default;
};

/// Plays numbered games under one set of rules and one seed, on one thread at a time. Every engine
/// makes the same moves.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual void play(const Lineup& lineup, Games games, Outcomes& outcomes) = 0;
};

}  // namespace playout::sevens
