// In a trial, each contestant plays the same numbered games against the same opponents. In game
// `g`, the contestant has seat `g % seats`.
#pragma once

#include <memory>
#include <vector>

#include "experiments/compare/game.hpp"

namespace playout {

/// Training and tuning number their games from here, so they never play the games on which their
/// results are measured.
inline constexpr std::uint64_t kFirstPracticeGame = std::uint64_t{1} << 62;

struct Trial {
  std::shared_ptr<const Game> game;
  std::vector<AnyStrategy> contestants;
  /// One for each other seat, in playing order after the contestant. An empty element stands for
  /// `self`, which plays the contestant's strategy.
  std::vector<AnyStrategy> opponents;
  /// Whether each chunk has records: for each game, one word for each contestant.
  bool logs_games = false;
  /// Whether each chunk has those records and also the moves. After each game's records come each
  /// contestant's moves: first the number of words, and then the words.
  bool logs_moves = false;
  /// The scores are split by these, as well as by seat.
  std::vector<Grouping> groupings;
  /// The number of the game that is item 0 of the work.
  std::uint64_t first_game = 0;

  Lineup lineup(std::size_t contestant, int seat) const;

  /// The best multiple for a chunk's size. Such a chunk splits into `period` batches that each fill
  /// the engine.
  std::uint64_t grain(std::uint64_t period) const;

  /// Reads a tally of the trial's work.
  Scores scores(const Tally& tally) const {
    return {game->scoring(), tally, by_seat(game->seats())};
  }
};

/// Splits the games from `begin` to `end` into batches. The game numbers in a batch are equal
/// modulo `period`, so each seat has the same strategy throughout the batch.
std::vector<Games> batches_of(std::uint64_t begin, std::uint64_t end, std::uint64_t period);

/// An item is one game, played by every contestant. `trial` must outlive the work.
Work trial_work(const Trial& trial, std::uint64_t games);

}  // namespace playout
