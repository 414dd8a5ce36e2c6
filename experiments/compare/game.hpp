// The interface that a game implements to get the studies `simulate`, `tournament`, `tune` and
// `profile`, with their tables, checkpoints and MPI.
#pragma once

#include <any>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "experiments/compare/scores.hpp"
#include "experiments/plugins/parameters.hpp"
#include "experiments/run/study.hpp"
#include "sim/games.hpp"

namespace playout {

/// Holds a strategy. Each game chooses its own type for that.
using AnyStrategy = std::any;
/// The strategy in each seat.
using Lineup = std::vector<const AnyStrategy*>;

/// How one seat did in a batch of games.
struct Outcomes {
  /// In the order of `Scoring::measures`. A measure that is always 0 may be left empty.
  std::vector<Values> measures;
  /// One word for each game. `Game::log` turns it into a row of the table `games`.
  std::vector<std::uint64_t> records;
  /// Any number of words for each game. `Game::log_moves` turns them into rows of the table
  /// `moves`.
  std::vector<std::vector<std::uint64_t>> moves;
};

/// What `profile` counts in one game.
struct GameCounts {
  std::uint64_t turns = 0;
  /// The legal moves, added up over the turns.
  std::uint64_t choices = 0;
  /// The turns with at most one legal move.
  std::uint64_t forced = 0;
  bool is_draw = false;
  bool is_unfinished = false;
};

/// What `profile` learns from a batch of games.
struct BatchProfile {
  /// The values of the game's own measures are in millionths.
  static constexpr std::int64_t kUnit = 1'000'000;

  /// One for each seat. Only the `Scoring::scored_measures` need to be filled in.
  std::vector<Outcomes> seats;
  std::vector<GameCounts> games;
  /// The measures that the game itself defines, by name. A game may leave any of them out.
  std::map<std::string, Sums> own_measures;
};

/// Plays numbered games. Only one thread may use it at a time. All the random numbers of a game
/// depend only on the seed and the game's number.
class Engine {
 public:
  /// How much of `Outcomes` the caller needs. Each level includes the levels before it.
  enum class Detail { kScoredMeasures, kAllMeasures, kRecords, kMoves };

  virtual ~Engine() = default;

  /// Plays the games with each line-up. `outcomes` gets an element for each of the `seats` of the
  /// first line-up, then for each of the `seats` of the second, and so on. Line-ups must not share
  /// a player that remembers earlier games.
  virtual void play(std::span<const Lineup> lineups, Games games, std::span<const int> seats,
                    Detail detail, std::span<Outcomes> outcomes) = 0;

  /// Only a game that offers the study `profile` overrides this.
  virtual void profile(const Lineup& /*lineup*/, Games /*games*/, BatchProfile& /*profile*/) {
    throw std::logic_error("this game has no profile");
  }

  /// For each of the games, the number of the group that the seat belongs to. The grouping is one
  /// of `Game::groupings`.
  virtual std::vector<std::size_t> groups(const Grouping& /*grouping*/, Games /*games*/,
                                          int /*seat*/) {
    return {};
  }
};

struct Trial;
class MoveLog;

/// A game under one set of rules and one seed. Any thread may call its const members.
class Game {
 public:
  virtual ~Game() = default;

  virtual int seats() const = 0;
  virtual Scoring scoring() const = 0;
  virtual const NameReader& names() const = 0;

  /// These throw InputError. `name` is never `study:NAME` or `self`.
  virtual Description describe(const StrategyName& name) = 0;
  virtual AnyStrategy make(const StrategyName& name) = 0;

  virtual std::unique_ptr<Engine> make_engine() const = 0;
  /// How many games the engine plays side by side if this strategy takes part.
  virtual std::uint64_t batch_size(const AnyStrategy& /*strategy*/) const { return 1; }
  /// Throws InputError if the engine can't play the trial.
  virtual void check(const Trial& /*trial*/) const {}
  /// A game overrides this if its engine adds up the results itself, as a GPU does. The default is
  /// `trial_work`.
  virtual Work work_for(const Trial& trial, std::uint64_t games) const;

  /// For a game that offers the option `by`: the ways to split a player's games.
  virtual std::vector<Grouping> groupings() const { return {}; }

  /// For a game that offers the option `log_games`. `log_columns` gives the columns of the table
  /// `games`, where `noun` is the heading of the players' names. `log` adds the rows of one game,
  /// and gets a record for each of the `players`.
  virtual std::vector<Column> log_columns(const std::string& /*noun*/, bool /*has_mean*/) const {
    return {};
  }
  virtual void log(std::uint64_t /*game*/, std::span<const std::string> /*players*/,
                   std::span<const std::uint64_t> /*records*/, bool /*has_mean*/,
                   Table& /*table*/) const {}

  /// For a game that offers the option `log_moves`. `move_columns` gives the columns that the game
  /// adds to the table `moves`. `log_moves` adds the rows of one game, from the `record` and
  /// `moves` in its `Outcomes`.
  virtual std::vector<Column> move_columns() const { return {}; }
  virtual void log_moves(std::uint64_t /*game*/, std::uint64_t /*record*/,
                         std::span<const std::uint64_t> /*moves*/, MoveLog& /*log*/) const {}
};

/// What is known of a game before any rules are chosen.
struct GameKind {
  /// The parts of one study's declaration that differ from game to game.
  struct Details {
    std::string example;
    std::string default_strategies;
    /// `options` are listed before the option `confidence`, and `engine_options` after it.
    std::vector<Option> options;
    std::vector<Option> engine_options;
  };

  /// Here, `default_strategies` is the default of the option `ladder`, weakest first.
  struct ProfileDetails : Details {
    std::string default_games;
    std::string default_skill_games;
  };

  /// The first word of the game's commands, such as `sevens`.
  std::string name;
  const NameReader* names = nullptr;
  /// The options that all the game's studies have, such as its rules.
  std::vector<Option> options;
  /// Makes the game for one point of a grid. The `Results` pointer is null if the plan is only
  /// being checked.
  std::function<std::shared_ptr<Game>(const Settings&, Environment&, const Results*)> open;
  /// The commands that write `mine.py`, for the examples that name that file.
  std::string example_file;
  Details simulate;
  Details tournament;
  Details tune;
  std::optional<ProfileDetails> profile;

  /// Gives `study` its name and its example, and appends the game's options to the study's own.
  StudyKind complete(const std::string& verb, StudyKind study, const Details& details) const;
};

// `simulate_study` is defined in simulate.cpp, and so on.
StudyKind simulate_study(const GameKind& game);
StudyKind tournament_study(const GameKind& game);
StudyKind tune_study(const GameKind& game);
StudyKind profile_study(const GameKind& game);

inline void add_comparisons(const GameKind& game, Catalog& catalog) {
  for (const auto study : {simulate_study, tournament_study, tune_study}) catalog.add(study(game));
  if (game.profile) catalog.add(profile_study(game));
}

}  // namespace playout
