#pragma once

#include <span>

#include "sim/sevens/engine.hpp"
#include "sim/sevens/vector_target.hpp"

namespace playout::sevens {

/// Plays a game in each byte of a vector, on the best instruction set at hand. It runs every
/// strategy but a player with a memory.
class VectorEngine : public Engine {
 public:
  VectorEngine(Rules rules, std::uint64_t seed) : rules_(rules), seed_(seed) {}

  static bool can_play(const Strategy& strategy) { return kVectorAbilities.can_play(strategy); }

  void play(const Lineup& lineup, Games games, Outcomes& outcomes) override;

  /// Whether every seat is uniform or a ranking.
  static bool can_share_deals(const Lineup& lineup);
  /// The same as `play` for each of such lineups, but it deals and draws random words only once,
  /// and counts no turns.
  void play_each(std::span<const Lineup> lineups, Games games, std::span<Outcomes> outcomes) const;

 private:
  Rules rules_;
  std::uint64_t seed_;
};

/// The hand that `deal` gives one seat in each of the games.
void deal_hands(Rules rules, std::uint64_t seed, Games games, int seat,
                std::vector<CardSet>& hands);

}  // namespace playout::sevens
