// The interface to a user's game, in either language. The studies in this folder use nothing else.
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

/// The file or Python object that defines a game or some strategies.
struct UserCode {
  /// A file's absolute path, or `function:NAME` for an object of the calling Python program.
  std::string name;
  /// The object, pickled by the Python package. It is null for a file.
  std::shared_ptr<const std::string> pickled;

  /// A short name for messages.
  std::string shown() const;
};

/// The options of a study that affect the game.
struct GameSetup {
  UserCode code;
  /// Each rule's name and value, as the user typed them.
  std::map<std::string, std::string> rules;
  std::optional<int> players;
  std::uint64_t seed = 0;
  int max_turns = 0;
  bool plays_for_score = false;
  /// For a Python game: the interpreter that the user chose (or ""), and the time limit for one
  /// call, in seconds.
  std::string python;
  double move_time = 0;

  /// Parses `rules`. Throws InputError if a rule is not in `known`, or if its value is invalid.
  ParameterValues rule_values(const ParameterList& known) const;
  /// Throws InputError if `players` is set and is outside these bounds.
  void check_players(int least, int most) const;
};

/// The strategy that plays in a seat.
struct Player {
  enum class Kind { kRandom, kSearch, kUsers };

  Kind kind = Kind::kRandom;
  StrategyName name;

  /// The parameters of `mcts`.
  int iterations = 0;
  double exploration = 0;
  /// Whether an Onlooker makes the moves, and the search only gives hints.
  bool is_person = false;

  /// For a user's strategy: the code that defines it, its name there, and the parameters that the
  /// user set.
  UserCode code;
  std::string strategy;
  ParameterValues values;

  /// The data that `Rulebook::prepare` stores for this player.
  std::shared_ptr<const void> prepared;
};

/// The player in each seat.
using Players = std::span<const Player* const>;

/// A mistake in a user's game or strategy that is found during play. Its message is one line, which
/// starts with the name of a file or a strategy.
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

  /// The message, with `output` indented below it.
  std::string with_output() const;

  Kind kind;
  /// The number of the game. The games that `check` inspects have none.
  std::optional<std::uint64_t> game;
  /// The last part of what Python printed, including any traceback.
  std::string output;
};

/// How a batch of games ended.
struct Endings {
  /// What the caller wants besides the winners and the scores.
  enum class Extra { kNothing, kProfile, kMoves };

  // These two have the same layout as in `Batch` (game_boundary.hpp).
  std::vector<game::detail::Winners> winners;
  std::vector<std::int64_t> scores;

  Extra extra = Extra::kNothing;
  /// For kProfile: each game's turns, choices and forced turns, and the game's own measures.
  std::vector<GameCounts> counts;
  std::map<std::string, Sums> measures;
  /// For kMoves: the turns of each game, as `add_move` packs them.
  std::vector<std::vector<std::uint64_t>> moves;

  /// Clears the data for `extra`, and makes room for this many games.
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
    /// The names of the legal moves and of the chosen move. `move` is empty if a fault came before
    /// the choice.
    std::vector<std::string> legal;
    std::string move;
    /// What Python printed during the turn.
    std::string printed;
  };

  std::vector<Turn> turns;
  /// What `show` gave at the end, or "". It is for the onlooker's seat, or else for seat 0.
  std::string last_view;
  /// How the game ended, unless there was a fault.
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
  /// Everything that `check` can observe about a position.
  struct Snapshot {
    /// Whose turn it is, if the game is not over.
    int seat = 0;
    /// A text for each legal move. Two texts are equal if and only if their moves are equal.
    std::vector<std::string> moves;
    /// What `show` gives for each seat.
    std::vector<std::string> views;
    /// Each seat's score, if the game is over.
    std::vector<double> scores;
    /// A bit for each seat whose `won` is true. It is 0 if the game has no `won`.
    unsigned winners = 0;

    friend bool operator==(const Snapshot&, const Snapshot&) = default;
  };

  virtual ~GameState() = default;

  virtual Snapshot look() const = 0;
  /// Copies the position in the same way as `mcts` does.
  virtual std::unique_ptr<GameState> copy() const = 0;
  /// `move` is an index into the list of moves. `luck` is the seed of the random numbers for this
  /// call.
  virtual void play(std::size_t move, std::uint64_t luck) = 0;
  virtual void hide(int seat, std::uint64_t luck) = 0;
};

/// Plays a user's game. Only one thread may use it at a time. All the random numbers of a game
/// depend only on the seed and the game's number.
class Referee {
 public:
  virtual ~Referee() = default;

  /// Throws GameFault.
  virtual void play(Players players, Games games, Endings& endings) = 0;
  /// The same game that `play` gives for this number. The onlooker may be null.
  virtual Transcript replay(Players players, std::uint64_t game, Onlooker* onlooker) = 0;
  /// Constructs a new game, and calls its `start`. The result must not outlive the referee.
  virtual std::unique_ptr<GameState> new_game(std::uint64_t luck) = 0;
};

/// A user's game, loaded with one GameSetup. Only `make_referee` may be called from several
/// threads.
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
  /// The parameters that a user's strategy declares. It doesn't read `player.values`.
  virtual ParameterList parameters_of(const Player& player) = 0;
  /// Called for every player before it plays.
  virtual void prepare(Player& /*player*/) {}

  /// The result must not outlive the rulebook.
  virtual std::unique_ptr<Referee> make_referee() const = 0;
};

// These throw InputError if the file can't be loaded, or if the game doesn't accept the rules.
std::unique_ptr<Rulebook> cpp_rulebook(const GameSetup& setup, Environment& environment);
std::unique_ptr<Rulebook> python_rulebook(const GameSetup& setup, Environment& environment);

/// The command that replays a game with these players. The caller appends the game's number.
std::string replay_command(const GameSetup& setup, Players players);

/// The source of a strategy that a user wrote. The Python package also makes one for each function
/// or class that it is given, and registers it under `code.name`.
struct UserSource : Source {
  UserSource(UserCode where, std::string name)
      : code(std::move(where)), strategy(std::move(name)) {}

  /// `code.name` is empty for a strategy in the game's own file.
  UserCode code;
  /// The strategy's name. It may be empty if the code has only one strategy.
  std::string strategy;
};

}  // namespace playout
