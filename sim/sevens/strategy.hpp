#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "base/lists.hpp"
#include "sim/player_fault.hpp"
#include "sim/sevens/position.hpp"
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

/// A way of playing, which is of exactly one kind. Its copies share all but the name, and its
/// functions are called from many threads at once.
class Strategy {
 public:
  enum class Kind { kUniform, kRanking, kPosition, kPlayer };
  using PlayerFactory = std::function<std::unique_ptr<Player>()>;

  /// Chooses uniformly among the playable cards.
  Strategy() = default;

  Kind kind() const { return static_cast<Kind>(definition_.index()); }

  /// Null unless it is a ranking. It lasts as long as any copy of the strategy.
  const Ranking* ranking() const {
    const auto* ranking = std::get_if<std::shared_ptr<const Ranking>>(&definition_);
    return ranking == nullptr ? nullptr : ranking->get();
  }

  /// The kind must be kPosition.
  const Chooser& chooser() const { return *std::get<std::shared_ptr<const Chooser>>(definition_); }

  /// The kind must be kPlayer. The pointer identifies the strategy for as long as it is held.
  const std::shared_ptr<const PlayerFactory>& player_factory() const {
    return std::get<std::shared_ptr<const PlayerFactory>>(definition_);
  }

  /// Its name on the command line, if it has one.
  std::string name;

 private:
  /// In the order of Kind.
  using Definition =
      std::variant<std::monostate, std::shared_ptr<const Ranking>, std::shared_ptr<const Chooser>,
                   std::shared_ptr<const PlayerFactory>>;

  explicit Strategy(Definition definition) : definition_(std::move(definition)) {}

  friend Strategy ranked_by(std::shared_ptr<const Ranking> ranking);
  friend Strategy chosen_in_batches(Chooser chooser);
  friend Strategy played_by(PlayerFactory make_player);

  Definition definition_;
};

inline Strategy ranked_by(std::shared_ptr<const Ranking> ranking) {
  return Strategy(std::move(ranking));
}

/// A strategy that plays the card with the highest `score(card, held)`: see Ranking.
template <class Score>
Strategy ranked_by(Rules rules, Score score) {
  return ranked_by(std::make_shared<const Ranking>(rules, score));
}

inline Strategy chosen_in_batches(Chooser chooser) {
  return Strategy(std::make_shared<const Chooser>(std::move(chooser)));
}

/// A position strategy. `choose` returns a playable card, or a pass if the position allows it. It
/// must keep no memory, and is asked only when there are two legal moves or more.
inline Strategy chosen_by(std::function<Move(const Position&)> choose) {
  return chosen_in_batches({[choose = std::move(choose)](const Positions& positions) {
    for (const std::size_t game : std::span(positions.games, positions.count)) {
      const Move move = choose(position_at(positions, game));
      positions.moves[game] = move ? move->index() : boundary::kPass;
    }
  }});
}

/// A strategy with a memory. An engine makes one player for each seat that the strategy takes, and
/// keeps it from game to game.
inline Strategy played_by(Strategy::PlayerFactory make_player) {
  return Strategy(std::make_shared<const Strategy::PlayerFactory>(std::move(make_player)));
}

/// A strategy for each seat.
using Lineup = std::vector<const Strategy*>;

inline std::vector<std::string> names_in(const Lineup& lineup) {
  return list_of(lineup, &Strategy::name);
}

/// The best playable card by `ranking`, or a uniform choice if that is null.
PLAYOUT_ANYWHERE inline Card choose_by_ranking(const Game& game, const Ranking* ranking,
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
