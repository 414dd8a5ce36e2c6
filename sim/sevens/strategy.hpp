#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "sim/sevens/ranking.hpp"
#include "sim/sevens/view.hpp"

namespace playout::sevens {

/// Plays one seat on one thread, one game at a time.
class Player {
 public:
  virtual ~Player() = default;

  /// Called on each turn that has a playable card. Returns one of them, or a pass if the view
  /// allows it. Chance must come from `luck`, the seat's own stream, or the game can't be repeated.
  virtual Move choose(const View& view, SeatStream& luck) = 0;
};

/// A way of playing. With neither a ranking nor players of its own, it chooses uniformly.
struct Strategy {
  std::shared_ptr<const Ranking> ranking;
  /// For a strategy that needs the whole view. Only the scalar engine runs those.
  std::function<std::unique_ptr<Player>()> make_player;
};

/// A strategy that plays the card with the highest `score(card, held)`: see Ranking.
template <class Score>
Strategy ranked_by(Rules rules, Score score) {
  return {.ranking = std::make_shared<const Ranking>(rules, score)};
}

/// By seat.
using Lineup = std::vector<const Strategy*>;

/// The move of a strategy that has no Player: by `ranking`, or uniformly if that is null.
PLAYOUT_ANYWHERE inline Card choose_by_reflex(const Game& game, const Ranking* ranking,
                                              SeatStream& luck) {
  const CardSet playable = game.playable();
  if (ranking != nullptr) return ranking->best(playable, game.hand(game.seat()));
  return playable.nth(luck.below(playable.size()));
}

/// A seat with nothing to play still draws, so that all the games of a vector stay in step.
PLAYOUT_ANYWHERE inline void pass_by_force(Game& game, SeatStream& luck) {
  luck.below(1);
  game.pass();
}

}  // namespace playout::sevens
