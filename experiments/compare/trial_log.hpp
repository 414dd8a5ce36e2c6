// The tables `games` and `moves`, whose rows are written while a trial is being played.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "experiments/compare/trial.hpp"

namespace playout {

/// The options `log_games` and `log_moves`, for a game that implements both.
std::vector<Option> log_options();

/// Takes the turns of one game after another, and adds them to the table `moves`.
class MoveLog {
 public:
  struct Turn {
    /// Both the turn's number and the seat count from 0.
    std::size_t number;
    int seat;
    std::string move;
    std::uint64_t choices;
    /// Whether this seat went on to win the game alone.
    bool has_won;
  };

  MoveLog(const Game& game, Results& results);

  void begin_game(std::uint64_t game, const std::string& contestant);
  /// `own_cells` are for the columns of `Game::move_columns`. Their values are moved out.
  void add(Turn turn, std::span<Cell> own_cells);

  Table& table() const { return table_; }

 private:
  Table& table_;
  int seats_;
  int contestant_seat_ = 0;
  Row row_;
};

/// Serves as `Work::consume` for a trial. The trial and the results must outlive it.
class TrialLog {
 public:
  /// At least `fewest_games` games will be played. `has_mean` comes from `ScoreColumns::has_mean`.
  TrialLog(const Trial& trial, std::vector<std::string> contestants, std::uint64_t fewest_games,
           bool has_mean, Results& results);

  bool operator()(std::span<const std::uint64_t> records);

 private:
  const Game& game_;
  std::vector<std::string> contestants_;
  bool has_mean_;
  Table* games_ = nullptr;
  std::optional<MoveLog> moves_;
  std::uint64_t number_ = 0;
};

}  // namespace playout
