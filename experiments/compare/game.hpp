// What the comparisons ask of a game. A game that implements it gets `simulate`, `tournament`,
// `tune` and `profile`, with their tables, checkpoints and MPI.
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

/// A strategy, in whatever type its game has for one.
using AnyStrategy = std::any;
/// By seat.
using Lineup = std::vector<const AnyStrategy*>;

/// How one seat did in a batch of games.
struct Outcomes {
  /// In the order of the Scoring. One that is always 0 may be left empty.
  std::vector<Values> measures;
  /// A word for each game, from which the game makes its row in the table `games`.
  std::vector<std::uint64_t> records;
  /// Any number of words for each game, from which the game makes its rows in the table `moves`.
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

  /// By seat, with the scored measures.
  std::vector<Outcomes> seats;
  std::vector<GameCounts> games;
  /// By name. Each has a value for every game that gave one.
  std::map<std::string, Sums> own_measures;
};

/// Plays numbered games, on one thread at a time. A game's number and the seed fix all its chance.
class Engine {
 public:
  /// How much of the Outcomes is needed. Each includes those before it.
  enum class Detail { kScoredMeasures, kAllMeasures, kRecords, kMoves };

  virtual ~Engine() = default;

  /// Plays the games with each line-up, and fills in the outcomes of each of the `seats`: first for
  /// the first line-up, and so on. A player with a memory must not serve two of the line-ups.
  virtual void play(std::span<const Lineup> lineups, Games games, std::span<const int> seats,
                    Detail detail, std::span<Outcomes> outcomes) = 0;

  /// Plays the games, for a game that offers `profile`.
  virtual void profile(const Lineup& /*lineup*/, Games /*games*/, BatchProfile& /*profile*/) {
    throw std::logic_error("this game has no profile");
  }

  /// The group that a seat is in, in each of the games, under one of the game's `groupings`.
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

  /// These throw InputError. The name never stands for a study or for `self`.
  virtual Description describe(const StrategyName& name) = 0;
  virtual AnyStrategy make(const StrategyName& name) = 0;

  virtual std::unique_ptr<Engine> make_engine() const = 0;
  /// How many games the engine plays side by side if this strategy takes part.
  virtual std::uint64_t batch_size(const AnyStrategy& /*strategy*/) const { return 1; }
  /// Throws InputError if the engine can't play the trial.
  virtual void check(const Trial& /*trial*/) const {}
  /// By default `trial_work`. An engine that adds up its own games does the work in another way.
  virtual Work work_for(const Trial& trial, std::uint64_t games) const;

  /// For a game that offers the option `by`: the ways to split a player's games.
  virtual std::vector<Grouping> groupings() const { return {}; }

  /// For a game that offers the option `log_games`: the columns of the table `games`, and the rows
  /// of one game, which has a record for each of the `players`. `noun` is the heading of their
  /// names.
  virtual std::vector<Column> log_columns(const std::string& /*noun*/, bool /*has_mean*/) const {
    return {};
  }
  virtual void log(std::uint64_t /*game*/, std::span<const std::string> /*players*/,
                   std::span<const std::uint64_t> /*records*/, bool /*has_mean*/,
                   Table& /*table*/) const {}

  /// For a game that offers the option `log_moves`: its own columns of the table `moves`, and what
  /// adds the rows of one game. The `record` and the `moves` are those of the game's Outcomes.
  virtual std::vector<Column> move_columns() const { return {}; }
  virtual void log_moves(std::uint64_t /*game*/, std::uint64_t /*record*/,
                         std::span<const std::uint64_t> /*moves*/, MoveLog& /*log*/) const {}
};

/// What is known of a game before any rules are chosen.
struct GameKind {
  /// What one study has of the game's own.
  struct Details {
    std::string example;
    std::string default_strategies;
    /// They stand before the option `confidence`, and the engine's after it.
    std::vector<Option> options;
    std::vector<Option> engine_options;
  };

  /// The `default_strategies` are the ladder of `profile`, the weakest first.
  struct ProfileDetails : Details {
    std::string default_games;
    std::string default_skill_games;
  };

  /// The first word of its commands.
  std::string name;
  const NameReader* names = nullptr;
  /// Those of the rules, and any others that all its studies have.
  std::vector<Option> options;
  /// The game at one point of a grid. The results are null while a plan is only being checked.
  std::function<std::shared_ptr<Game>(const Settings&, Environment&, const Results*)> open;
  Details simulate;
  Details tournament;
  Details tune;
  std::optional<ProfileDetails> profile;

  /// The study `verb`. `study` has its own options, and gets the game's after them.
  StudyKind complete(const std::string& verb, StudyKind study, const Details& details) const;
};

// Each is defined in the file of its verb.
StudyKind simulate_study(const GameKind& game);
StudyKind tournament_study(const GameKind& game);
StudyKind tune_study(const GameKind& game);
StudyKind profile_study(const GameKind& game);

inline void add_comparisons(const GameKind& game, Catalog& catalog) {
  for (const auto study : {simulate_study, tournament_study, tune_study}) catalog.add(study(game));
  if (game.profile) catalog.add(profile_study(game));
}

}  // namespace playout
