#pragma once

#include "sim/sevens/strategy.hpp"

namespace playout::sevens {

/// A player that is slow to ask, such as another process. Where it has only one legal move, an
/// engine may play that and go on, and the player may look at the turn later in the same game.
class PipelinedPlayer : public Player {
 public:
  /// Called instead of `choose` when the player has only one legal move.
  virtual void take_forced_turn(const View& view, SeatStream& luck) = 0;

  /// Called after each game that it has begun, so that a late fault is blamed on the right game.
  virtual void end_game() = 0;
};

}  // namespace playout::sevens
