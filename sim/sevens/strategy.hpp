#pragma once

#include <exception>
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

  /// Called before its first choice in each game, with the view of that choice.
  virtual void begin_game(const View& /*view*/, SeatStream& /*luck*/) {}

  /// Called on each turn that has a playable card. Returns one of them, or a pass if the view
  /// allows it. Chance must come from `luck`, the seat's own stream, or the game can't be repeated.
  virtual Move choose(const View& view, SeatStream& luck) = 0;
};

/// A way of playing. With neither a ranking nor players of its own, it chooses uniformly.
struct Strategy {
  std::shared_ptr<const Ranking> ranking;
  /// For a strategy that needs the whole view. Only the scalar engine runs those.
  std::function<std::unique_ptr<Player>()> make_player;
  /// What a command line calls it, if anything does.
  std::string name;
};

/// A strategy that plays the card with the highest `score(card, held)`: see Ranking.
template <class Score>
Strategy ranked_by(Rules rules, Score score) {
  return {.ranking = std::make_shared<const Ranking>(rules, score)};
}

/// By seat.
using Lineup = std::vector<const Strategy*>;

/// Thrown by a Player that can't go on. A player doesn't know which game it is in, since that would
/// give the deal away, so the engine tells the fault as it passes.
class PlayerFault : public std::exception {
 public:
  virtual void locate(Rules rules, std::uint64_t seed, std::uint64_t game,
                      const Lineup& lineup) = 0;
};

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
