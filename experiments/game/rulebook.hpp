// A user's game, whichever language it is in. The studies of this folder know only this interface.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "experiments/compare/game.hpp"
#include "experiments/plugins/parameters.hpp"
#include "experiments/run/environment.hpp"
#include "sim/game/playout/game_boundary.hpp"
#include "sim/games.hpp"

namespace playout {

/// Where a game or some strategies are.
struct UserCode {
  /// A file's absolute path, or `function:NAME` for an object of the calling Python program.
  std::string name;
  /// That object, as the Python package pickled it. It is null for a file.
  std::shared_ptr<const std::string> pickled;

  /// For messages.
  std::string shown() const;
};

/// What a study's options say of the game.
struct GameSetup {
  UserCode code;
  /// As they were typed.
  std::map<std::string, std::string> rules;
  std::optional<int> players;
  std::uint64_t seed = 0;
  int max_turns = 0;
  bool plays_for_score = false;
  /// For Python: the interpreter that the user named or "", and the seconds that one call may take.
  std::string python;
  double move_time = 0;

  /// The values of the `rules`. Throws InputError for one that is not among the `known`, or that
  /// can't have its value.
  ParameterValues rule_values(const ParameterList& known) const;
  /// Throws InputError unless `players`, if it is given, is within these bounds.
  void check_players(int least, int most) const;
};

/// Who fills a seat.
struct Player {
  enum class Kind { kRandom, kSearch, kUsers };

  Kind kind = Kind::kRandom;
  StrategyName name;

  /// Of the search.
  int iterations = 0;
  double exploration = 0;
  /// Whether an Onlooker makes the moves, and the search only gives hints.
  bool is_person = false;

  /// Of a user's strategy: where it is, what it is called there, and the parameters that were
  /// given.
  UserCode code;
  std::string strategy;
  ParameterValues values;

  /// Whatever `Rulebook::prepare` keeps for it.
  std::shared_ptr<const void> prepared;
};

/// By seat.
using Players = std::span<const Player* const>;

/// A mistake in a user's game or strategy that shows in play. Its message is one line, which starts
/// with the name of a file or a strategy.
class GameFault : public std::runtime_error {
 public:
  enum class Kind { kError, kSeat, kScore, kChance };

  explicit GameFault(const std::string& message, Kind what_kind = Kind::kError)
      : std::runtime_error(message), kind(what_kind) {}

  // `value` is the text of what the user's code returned.
  static GameFault bad_seat(const UserCode& code, const std::string& value, int seats);
  static GameFault bad_score(const UserCode& code, int seat, const std::string& value);
  static GameFault illegal_move(const Player& player, const std::string& value,
                                const std::vector<std::string>& legal);

  Kind kind;
  /// The number of the game, if it was a numbered one.
  std::optional<std::uint64_t> game;
  /// The end of what Python printed, with any traceback.
  std::string output;
};

/// How a batch of games ended.
struct Endings {
  /// What the caller wants besides the winners and the scores.
  enum class Extra { kNothing, kProfile, kMoves };

  // These are as in the Batch of game_boundary.hpp.
  std::vector<game::detail::Winners> winners;
  std::vector<std::int64_t> scores;

  Extra extra = Extra::kNothing;
  /// For kProfile: each game's turns, choices and forced turns, and the game's own measures.
  std::vector<GameCounts> counts;
  std::map<std::string, Sums> measures;
  /// For kMoves: the turns of each game, as `add_move` packs them.
  std::vector<std::vector<std::uint64_t>> moves;

  /// Makes room for the `extra` of so many games.
  void clear_extra(std::size_t games);
  /// `view` is what `show` gave for the seat before the move.
  void add_move(std::size_t game, int seat, std::uint64_t choices, std::string_view move,
                std::string_view view);
};

/// One game, turn by turn.
struct Transcript {
  struct Turn {
    int seat = 0;
    /// What `show` gave for that seat, or "".
    std::string view;
    /// The names of the moves. The `move` is empty if a fault came before it.
    std::vector<std::string> legal;
    std::string move;
    /// What Python printed during the turn.
    std::string printed;
  };

  std::vector<Turn> turns;
  /// What `show` gave at the end for the onlooker's seat, or else for the first; or "".
  std::string last_view;
  /// Of this one game, unless there was a fault.
  Endings ending;
  std::optional<GameFault> fault;
};

/// Follows a replay while it is played, and moves for a player that `is_person`.
class Onlooker {
 public:
  /// Returns an index into the legal moves.
  using Search = std::function<std::size_t()>;

  virtual ~Onlooker() = default;

  virtual int seat() const = 0;
  virtual std::size_t choose(const Transcript::Turn& turn, const Search& search) = 0;
  virtual void after_choice(const Transcript::Turn& turn) = 0;
};

/// A position that `check` can look at, copy and play on. All its members may throw GameFault.
class GameState {
 public:
  /// All that can be seen of a position.
  struct Snapshot {
    /// Of a game that is not over.
    int seat = 0;
    /// Two of these texts are equal exactly if the moves are.
    std::vector<std::string> moves;
    /// What `show` gives for each seat.
    std::vector<std::string> views;
    /// By seat, of a game that is over.
    std::vector<double> scores;
    /// A bit for each seat for which the game's `won`, if it has one, is true.
    unsigned winners = 0;

    friend bool operator==(const Snapshot&, const Snapshot&) = default;
  };

  virtual ~GameState() = default;

  virtual Snapshot look() const = 0;
  /// Copies it as the search does.
  virtual std::unique_ptr<GameState> copy() const = 0;
  /// `move` is a place in the list of moves, and `luck` seeds the stream for this one call.
  virtual void play(std::size_t move, std::uint64_t luck) = 0;
  virtual void hide(int seat, std::uint64_t luck) = 0;
};

/// Plays games on one thread at a time. The seed and a game's number fix all its chance.
class Referee {
 public:
  virtual ~Referee() = default;

  /// Throws GameFault.
  virtual void play(Players players, Games games, Endings& endings) = 0;
  /// The same game that `play` gives for this number. The onlooker may be null.
  virtual Transcript replay(Players players, std::uint64_t game, Onlooker* onlooker) = 0;
  /// Constructs a game afresh, and starts it. The result must not outlive the referee.
  virtual std::unique_ptr<GameState> new_game(std::uint64_t luck) = 0;
};

/// A game under one GameSetup. Only `make_referee` may be called from several threads.
class Rulebook {
 public:
  struct Facts {
    int seats = 0;
    bool has_start = false;
    bool has_hide = false;
    bool has_won = false;
  };

  virtual ~Rulebook() = default;

  virtual Facts facts() const = 0;

  // These throw InputError.

  /// The names of the strategies in the game's own code, or in other code.
  virtual std::vector<std::string> strategies_in(const UserCode& code) = 0;
  /// Of a user's strategy, whose `values` are not yet filled in.
  virtual ParameterList parameters_of(const Player& player) = 0;
  /// Called for every player before it plays.
  virtual void prepare(Player& /*player*/) {}

  /// The result must not outlive the rulebook.
  virtual std::unique_ptr<Referee> make_referee() const = 0;
};

// These throw InputError, for a file that can't be loaded and for rules that it doesn't take.
std::unique_ptr<Rulebook> cpp_rulebook(const GameSetup& setup, Environment& environment);
std::unique_ptr<Rulebook> python_rulebook(const GameSetup& setup, Environment& environment);

/// The start of the command that replays a game with these players. Only its number must follow.
std::string replay_command(const GameSetup& setup, Players players);

/// The source of a strategy that a user wrote. A front end lends one for each function or class of
/// its own, under the name of its code.
struct UserSource : Source {
  UserSource(UserCode where, std::string name)
      : code(std::move(where)), strategy(std::move(name)) {}

  /// Its name is empty for the game's own code.
  UserCode code;
  /// Empty for the only strategy in that code.
  std::string strategy;
};

}  // namespace playout
