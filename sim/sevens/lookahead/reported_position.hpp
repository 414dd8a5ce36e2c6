// A position from a real game, as one of its players reports it.
#pragma once

#include <vector>

#include "sim/sevens/view.hpp"

namespace playout::sevens {

struct ReportedPosition {
  Rules rules;
  /// It may still list cards that the player has laid in `moves`.
  CardSet hand;
  /// Every turn from the first, up to the player's own.
  std::vector<Move> moves;
  /// Used instead of `moves`, if they are forgotten. Every free pass then counts as unused. Under a
  /// pass limit it goes with `moves` instead, to show the cards of those who are out.
  CardSet table;
  /// The cards that the others have left, in playing order after the player. If this is empty, the
  /// sizes follow from `moves` where the rules allow, and are otherwise as even as possible.
  std::vector<int> hand_sizes;
};

/// The view refers to `reported.moves`. Throws InputError, with the card or the move at fault, if
/// no game can have gone that way.
View view_from(const ReportedPosition& reported);

}  // namespace playout::sevens
