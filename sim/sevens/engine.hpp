#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/sevens/strategy.hpp"

namespace playout::sevens {

/// The game numbers `first`, `first + stride` and so on.
struct Games {
  std::uint64_t first = 0;
  std::size_t count = 0;
  std::uint64_t stride = 1;

  std::uint64_t operator[](std::size_t index) const { return first + index * stride; }
};

/// How a number of games ended: for each seat, a byte for each game.
struct Outcomes {
  /// The winner is the seat with none.
  std::array<std::vector<std::uint8_t>, kMostPlayers> cards_left;
  std::array<std::vector<std::uint8_t>, kMostPlayers> passes;
  /// Only for the seats that have a bit in `seats_with_pips`, which the caller sets.
  std::array<std::vector<std::uint16_t>, kMostPlayers> pips_left;
  unsigned seats_with_pips = 0;

  bool has_pips(int seat) const { return (seats_with_pips >> seat & 1) != 0; }

  void resize(int players, std::size_t games) {
    for (int seat = 0; seat < players; ++seat) {
      cards_left[seat].resize(games);
      passes[seat].resize(games);
      if (has_pips(seat)) pips_left[seat].resize(games);
    }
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
