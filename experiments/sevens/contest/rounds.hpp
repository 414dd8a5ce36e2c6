// A contest is played in rounds. After each round comes a "look", at which the standings are
// tested. In a round, every entry that is still playing plays all the games up to the next look.
#pragma once

#include <functional>
#include <vector>

#include "experiments/sevens/contest/standings.hpp"

namespace playout {

struct ContestRounds {
  /// First place is never settled after fewer games than this.
  static constexpr std::uint64_t kFewestGames = 1000;

  std::uint64_t most_games = kFewestGames;
  bool stops_when_settled = true;
  bool retires = false;

  /// Calls `play_blocks` with the blocks of each round. That function must add their results to the
  /// standings.
  void play(int players, Standings& standings,
            const std::function<void(const std::vector<GameBlock>&)>& play_blocks) const;

  bool may_stop(const Standings& standings, std::uint64_t games) const {
    return stops_when_settled && games >= kFewestGames && standings.is_settled();
  }

 private:
  std::uint64_t next_look(std::uint64_t games) const;
};

}  // namespace playout
