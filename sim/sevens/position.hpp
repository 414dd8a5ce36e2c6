#pragma once

#include <cstdint>
#include <span>

#include "sim/sevens/view.hpp"

namespace playout::sevens {

/// What a position strategy sees: the state of play without its history, and no hidden card.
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

/// The position of the seat to move after `history`, in the game with this `game_key`.
Position position_of(const Game& game, std::span<const Move> history, std::uint64_t key);

}  // namespace playout::sevens
