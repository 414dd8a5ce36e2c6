// What a position strategy sees: the state of play without its history, and no hidden card.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "sim/include/playout/boundary.hpp"
#include "sim/sevens/view.hpp"

namespace playout::sevens {

using boundary::Positions;
static_assert(boundary::kSeats == kMostPlayers);

/// One of the Positions.
struct Position {
  Rules rules;
  int seat = 0;
  CardSet hand;
  CardSet table;
  CardSet playable;
  bool may_pass = false;
  int free_passes_left = 0;
  /// 64 random bits, fixed by the seed, the game and the number of the turn.
  std::uint64_t luck = 0;

  Array<int, kMostPlayers> hand_sizes;
  /// All the turns on which each seat has passed, forced or not.
  Array<int, kMostPlayers> passes;
  /// The cards that each seat's passes prove it not to hold, even if they have been laid since.
  /// Nobody is told which passes were free, so these are the cards that were open at more of its
  /// passes than the rules give free ones.
  Array<CardSet, kMostPlayers> lacks;
};

Position position_at(const Positions& positions, std::size_t game);

/// With no games yet.
Positions positions_under(Rules rules);
Rules rules_of(const Positions& positions);

/// Of the game with this `game_key`.
inline std::uint32_t position_seed(std::uint64_t key) {
  return SplitMix64::word(key, 2 * kPositionPurpose + 1) >> 32;
}

/// A position strategy. It keeps no memory, so many threads may ask it at once.
struct Chooser {
  /// Enough for a function in this process. More would only crowd the cache.
  static constexpr std::size_t kSmallBatch = 256;
  static constexpr std::size_t kLargestBatch = 2048;

  /// Fills in the moves.
  std::function<void(const Positions&)> choose;
  /// How many games it is best asked about at once: one of those two.
  std::size_t batch = kSmallBatch;
  /// Optional. Throws the error for an illegal move, in place of std::logic_error.
  std::function<void(const std::string& reason, int seat)> refuse;

  /// Chooses, and checks the moves.
  void ask(const Positions& positions) const;
  /// The same for one view, which must leave a choice.
  Move ask(const View& view, std::uint32_t seed) const;
};

/// Why a seat may not make `move`, to follow its name; empty if it may.
std::string illegality_of(Move move, CardSet hand, CardSet playable, bool may_pass);

}  // namespace playout::sevens
