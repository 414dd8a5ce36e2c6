// The interface between playout and a compiled game. Games include <playout/game.hpp>, and never
// this file.
//
// playout compiles a game itself, against its own copy of these headers, so any release may change
// them. The interface uses no class of the standard library, because the user's compiler may have a
// different standard library.
#pragma once

#include <cstddef>
#include <cstdint>

#include "game_types.hpp"

namespace playout::game::inline v1::detail {

inline constexpr int kMostSeats = 8;
/// Scores are added up exactly, in millionths. The limit keeps the sums from overflowing.
inline constexpr std::int64_t kScoreUnit = 1'000'000;
inline constexpr double kLargestScore = 100'000;

/// A bit for each seat that won or shared the best score, or else kUnfinished.
using Winners = std::uint16_t;
inline constexpr Winners kUnfinished = 1U << kMostSeats;

/// Receives a string from the game.
struct Text {
  virtual void set(const char* bytes, std::size_t size) = 0;

 protected:
  ~Text() = default;
};

struct Batch;

/// One position of a game, for code that doesn't need to be fast. If the game lacks an optional
/// member, that function does nothing.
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

/// The strategy that plays in a seat.
struct Player {
  static constexpr int kRandom = -1;
  static constexpr int kSearch = -2;
  static constexpr int kOfAnotherFile = -3;
  static constexpr int kPerson = -4;

  /// One of the constants above, or the strategy's index in the game's PLAYOUT_GAME.
  int kind = kRandom;
  const Strategy* strategy = nullptr;

  // The rest are for the search, which also gives a person's hints.

  int iterations = 0;
  /// The exploration constant times the square root of log n, for each n up to `iterations`.
  const float* exploration = nullptr;
};

/// A batch of numbered games to play, with the functions through which the turn loop calls playout.
struct Batch {
  // Each of these throws.
  virtual void refuse_seat(int seat) const = 0;
  virtual void refuse_move(const State& state, int move) const = 0;
  virtual void refuse_score(int seat, double score) const = 0;

  // These are called only if `is_watched`. The first is also called when the game has ended.
  virtual void before_turn(const State& /*state*/) {}
  virtual void after_choice(const State& /*state*/, int /*move*/) {}

  /// If this is not null, it receives the measures of each game that finishes.
  Measures* measures = nullptr;
  /// Called at each turn with the number of legal moves, if `measures` is not null.
  virtual void count_turn(int /*choices*/) {}

  /// Returns one of the `legal` moves, for a seat of the kind kPerson.
  virtual int ask_person(const State& state, const Moves& legal, int turns_left, Luck& luck) = 0;

  int seats = 0;
  const Player* players = nullptr;
  int max_turns = 0;
  bool plays_for_score = false;
  bool is_watched = false;

  /// For each game, the key that seeds its random streams.
  const std::uint64_t* keys = nullptr;
  std::size_t count = 0;
  /// The index of the game that is being played. A signal handler may read it.
  volatile std::size_t current = 0;

  Winners* winners = nullptr;
  /// In millionths, with a row of `count` scores for each seat. They start at 0, and stay 0 for an
  /// unfinished game.
  std::int64_t* scores = nullptr;

 protected:
  ~Batch() = default;
};

/// The object that one PLAYOUT_GAME defines. The caller owns the results of `make_game` and
/// `make_strategy`.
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
