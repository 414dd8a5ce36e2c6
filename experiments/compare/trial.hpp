// A trial sets each contestant in turn against the same opponents, in the same games. In game `g`
// the contestant has seat `g % seats`.
#pragma once

#include <memory>
#include <vector>

#include "experiments/compare/game.hpp"

namespace playout {

/// Studies that learn number their games from here, so that they never see the games that judge
/// them.
inline constexpr std::uint64_t kFirstPracticeGame = std::uint64_t{1} << 62;

struct Trial {
  std::shared_ptr<const Game> game;
  std::vector<AnyStrategy> contestants;
  /// One for each other seat, in playing order after the contestant. An empty one plays as the
  /// contestant does.
  std::vector<AnyStrategy> opponents;
  /// Whether the work has a record for each game and, within the game, for each contestant.
  bool logs_games = false;
  /// Whether it has those records, and after each game's records each contestant's moves: first the
  /// number of their words, and then the words.
  bool logs_moves = false;
  /// The scores are split by these, as well as by seat.
  std::vector<Grouping> groupings;
  /// The number of the game that is item 0 of the work.
  std::uint64_t first_game = 0;

  Lineup lineup(std::size_t contestant, int seat) const;

  /// The games that a chunk should hold a multiple of, so that each of `period` batches is full.
  std::uint64_t grain(std::uint64_t period) const;

  /// Reads a tally of the trial's work.
  Scores scores(const Tally& tally) const {
    return {game->scoring(), tally, by_seat(game->seats())};
  }
};

/// Cuts the games from `begin` to `end` into batches whose numbers are equal modulo `period`, and
/// so whose seats have the same strategies.
std::vector<Games> batches_of(std::uint64_t begin, std::uint64_t end, std::uint64_t period);

/// An item is one game, played by every contestant. `trial` must outlive the work.
Work trial_work(const Trial& trial, std::uint64_t games);

}  // namespace playout
