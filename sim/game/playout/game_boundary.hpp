// What passes between playout and a compiled game. Games use <playout/game.hpp>, never this.
//
// playout compiles a game itself, against its own copy of these headers, so any release may change
// them. No type of the standard library crosses, since the user's compiler may have another.
#pragma once

#include <cstddef>
#include <cstdint>

#include "game_types.hpp"

namespace playout::game::inline v1::detail {

inline constexpr int kMostSeats = 8;
/// Scores are added up in millionths, exactly, so they have a limit.
inline constexpr std::int64_t kScoreUnit = 1'000'000;
inline constexpr double kLargestScore = 100'000;

/// A bit for each seat that won or shared the best score, or else kUnfinished.
using Winners = std::uint16_t;
inline constexpr Winners kUnfinished = 1U << kMostSeats;

/// Takes a text.
struct Text {
  virtual void set(const char* bytes, std::size_t size) = 0;

 protected:
  ~Text() = default;
};

struct Batch;

/// One position of a game, for all that need not be fast. A member that the game lacks does
/// nothing.
struct State {
  virtual ~State() = default;

  /// The caller owns the result.
  virtual State* copy() const = 0;
  virtual void start(Luck& luck) = 0;
  virtual void play(int move, Luck& luck) = 0;
  virtual void hide(int seat, Luck& luck) = 0;

  virtual int seat() const = 0;
  virtual void moves(Moves& legal) const = 0;
  virtual double score(int seat) const = 0;
  virtual bool won(int seat) const = 0;
  virtual void show(int seat, Text& text) const = 0;
  virtual void name(int move, Text& text) const = 0;
  /// The move that the search makes here.
  virtual int best_move(const Moves& legal, int turns_left, const Batch& batch,
                        Luck& luck) const = 0;
};

struct Strategy {
  virtual ~Strategy() = default;

  /// `game` points to the user's own type.
  virtual int choose(const void* game, const Moves& legal, Luck& luck) const = 0;
};

/// Who fills a seat.
struct Player {
  static constexpr int kRandom = -1;
  static constexpr int kSearch = -2;
  static constexpr int kOfAnotherFile = -3;
  static constexpr int kPerson = -4;

  /// One of those, or the strategy's place in the game's PLAYOUT_GAME.
  int kind = kRandom;
  const Strategy* strategy = nullptr;

  // The rest are for the search, which also gives a person's hints.

  int iterations = 0;
  /// The exploration constant times the square root of log n, for each n up to `iterations`.
  const float* exploration = nullptr;
};

/// Some numbered games to play, and playout's side of playing them.
struct Batch {
  // Each of these throws.
  virtual void refuse_seat(int seat) const = 0;
  virtual void refuse_move(const State& state, int move) const = 0;
  virtual void refuse_score(int seat, double score) const = 0;

  // These are called only if `is_watched`. The first is also called when the game has ended.
  virtual void before_turn(const State& /*state*/) {}
  virtual void after_choice(const State& /*state*/, int /*move*/) {}

  /// If this is set, it is given the measures of each game that finishes.
  Measures* measures = nullptr;
  /// It is called for each turn, with the number of legal moves, if there are `measures`.
  virtual void count_turn(int /*choices*/) {}

  /// Returns one of the `legal` moves, for a seat of the kind kPerson.
  virtual int ask_person(const State& state, const Moves& legal, int turns_left, Luck& luck) = 0;

  int seats = 0;
  const Player* players = nullptr;
  int max_turns = 0;
  bool plays_for_score = false;
  bool is_watched = false;

  /// For each game, the key from which its streams start.
  const std::uint64_t* keys = nullptr;
  std::size_t count = 0;
  /// Which game is being played. A handler of signals may read it.
  volatile std::size_t current = 0;

  Winners* winners = nullptr;
  /// In millionths, with a row of `count` for each seat. They start as 0, and an unfinished game
  /// leaves them so.
  std::int64_t* scores = nullptr;

 protected:
  ~Batch() = default;
};

/// One PLAYOUT_GAME. The caller owns what it makes.
struct Module {
  virtual State* make_game(Values& rules) const = 0;
  virtual Strategy* make_strategy(int place, Values& parameters) const = 0;
  /// Each game starts as a copy of `fresh`, which came from `make_game`.
  virtual void play(const State& fresh, Batch& batch) const = 0;

  /// The arguments of PLAYOUT_GAME, as they were typed.
  const char* names = nullptr;
  bool has_start = false;
  bool has_hide = false;
  bool has_won = false;

 protected:
  ~Module() = default;
};

}  // namespace playout::game::inline v1::detail
