#pragma once

#include <optional>
#include <vector>

#include "sim/sevens/scalar_engine.hpp"

namespace playout::sevens {

using History = std::vector<Move>;

/// With the strategy in one seat, and random players in the others.
inline History play(Rules rules, const Hands& hands, const Strategy& strategy, int seat) {
  const Strategy random;
  Lineup lineup(rules.players, &random);
  lineup[seat] = &strategy;
  ScalarEngine engine(rules, 1, hands);
  engine.play_one(lineup, 0);
  return engine.history();
}

/// None if one of the moves is illegal.
inline std::optional<Game> replay(Rules rules, const Hands& hands, std::span<const Move> moves) {
  Game game(rules, hands);
  for (const Move move : moves) {
    if (game.is_over() || !(move ? game.playable().contains(*move) : game.may_pass())) return {};
    move ? game.play(*move) : game.pass();
  }
  return game;
}

}  // namespace playout::sevens
