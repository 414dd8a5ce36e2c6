#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "sim/sevens/engine.hpp"

namespace playout::sevens {

/// Plays one game at a time, by the plain rules. It runs every strategy.
class ScalarEngine : public Engine {
 public:
  /// If `hands` is given, every game has that deal.
  ScalarEngine(Rules rules, std::uint64_t seed, std::optional<Hands> hands = std::nullopt)
      : rules_(rules), seed_(seed), hands_(hands) {}

  void play(const Lineup& lineup, Games games, Outcomes& outcomes) override;

  /// Plays the game of this number to its end. Throws std::logic_error for an illegal move.
  Game play_one(const Lineup& lineup, std::uint64_t number);

  /// The turns of the latest game.
  const std::vector<Move>& history() const { return history_; }

 private:
  Hands hands_in(std::uint64_t key) const { return hands_ ? *hands_ : deal(rules_, key); }
  Move choose(const Strategy& strategy, const Game& game, std::uint64_t key, SeatStream& luck);
  Move ask_player(const Strategy& strategy, const Game& game, SeatStream& luck);

  Rules rules_;
  std::uint64_t seed_;
  std::optional<Hands> hands_;
  std::vector<Move> history_;
  /// Each seat has players of its own, so that none can learn another seat's hand. A key owns
  /// its factory, so that no later strategy can take its address and inherit its player.
  using Players = std::map<std::shared_ptr<const Strategy::PlayerFactory>, std::unique_ptr<Player>>;
  std::array<Players, kMostPlayers> players_;
  std::array<bool, kMostPlayers> has_begun_{};
};

}  // namespace playout::sevens
