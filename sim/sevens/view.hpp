#pragma once

#include <optional>
#include <span>

#include "sim/sevens/game.hpp"

namespace playout::sevens {

/// A card, or none for a pass.
using Move = std::optional<Card>;

/// What the player to move may know. It is a copy, so it gives no access to a hidden card.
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
  Array<std::uint8_t, kMostPlayers> passes;
  /// The hand that each seat put on the table as it went out.
  Hands laid_down;

  bool is_out(int other) const { return rules.puts_out(passes[other]); }
  /// The seat of an opponent, where 0 is the one who plays next.
  int seat_after(int opponent) const { return (seat + 1 + opponent) % rules.players; }
};

/// Calls `visit(seat, move, table)` for each turn of a seat that was still in, with the table as
/// that seat found it.
void for_each_turn(const View& view, const auto& visit) {
  CardSet table = view.rules.first_table();
  Array<int, kMostPlayers> passes;
  int seat = 0;
  for (const Move move : view.history) {
    if (!view.rules.puts_out(passes[seat])) {
      visit(seat, move, table);
      if (move) table |= *move;
      if (!move && view.rules.puts_out(++passes[seat])) table |= view.laid_down[seat];
    }
    seat = seat + 1 == view.rules.players ? 0 : seat + 1;
  }
}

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
    view.hand_sizes[seat] = game.cards_held(seat);
    view.passes[seat] = game.passes(seat);
    if (game.is_out(seat)) view.laid_down[seat] = game.hand(seat);
  }
  return view;
}

}  // namespace playout::sevens
