// The part of a tournament that `lineup_games` asks for. A line-up is a choice of strategies to
// fill a table, in no particular order. A strategy may fill several seats of a line-up.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "experiments/compare/score_columns.hpp"
#include "experiments/compare/trial.hpp"

namespace playout {

inline constexpr int kMostLineupStrategies = 8;
/// It keeps the number of every game below kFirstPracticeGame.
inline constexpr std::uint64_t kMostLineupGames = 1'000'000'000'000;

/// How one strategy did in one line-up.
struct LineupScore {
  int strategy = 0;
  /// The strategies of the other seats, in ascending order.
  std::vector<int> others;
  /// Over all the seats that the strategy filled.
  Score score;
};

std::uint64_t count_lineups(int strategies, int seats);

/// Plays `games` games with each line-up of the contestants of `entrants`, which has no opponents.
/// The scores are sorted by strategy, and then by the others.
std::vector<LineupScore> play_lineups(const Trial& entrants, std::uint64_t games,
                                      std::uint64_t seed, Driver& driver, Results& results);

/// Writes the tables `lineups` and `equilibrium`, and the findings about them.
void report_lineups(const std::vector<std::string>& names, const std::vector<LineupScore>& scores,
                    std::uint64_t games, const ScoreColumns& columns, Results& results);

}  // namespace playout
