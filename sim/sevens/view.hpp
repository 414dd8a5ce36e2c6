#pragma once

#include <optional>
#include <span>

#include "sim/sevens/game.hpp"

namespace playout::sevens {

/// A card, or none for a pass.
using Move = std::optional<Card>;

/// What the player to move may know. It is a copy, with no way to any hidden card.
struct View {
  Rules rules;
  int seat = 0;
  CardSet hand;
  CardSet table;
  CardSet playable;
  bool may_pass = false;
  int free_passes_left = 0;
  Array<int, kMostPlayers> hand_sizes;
  /// Every turn so far: turn `t` was seat `t % rules.players`'s.
  std::span<const Move> history;
};

inline View view_of(const Game& game, std::span<const Move> history) {
  View view{.rules = game.rules(),
            .seat = game.seat(),
            .hand = game.hand(game.seat()),
            .table = game.table(),
            .playable = game.playable(),
            .may_pass = game.may_pass(),
            .free_passes_left = game.free_passes_left(),
            .history = history};
  for (int seat = 0; seat < view.rules.players; ++seat) {
    view.hand_sizes[seat] = game.hand(seat).size();
  }
  return view;
}

}  // namespace playout::sevens
