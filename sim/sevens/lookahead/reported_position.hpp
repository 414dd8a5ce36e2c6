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
  /// In place of `moves`, if they are forgotten. Every free pass then counts as unused.
  CardSet table;
  /// The cards that the others have left, in playing order after the player. If this is empty they
  /// follow from `moves`, or with a `table` are as even as they can be.
  std::vector<int> hand_sizes;
};

/// The view refers to `reported.moves`. Throws InputError, with the card or the move at fault, if
/// no game can have gone that way.
View view_from(const ReportedPosition& reported);

}  // namespace playout::sevens
