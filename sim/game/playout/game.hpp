// Your own game, in one file: `playout game simulate mine.cpp` compiles and plays it.
//
// A game is a copyable struct with these members. Seats are numbered from 0.
//
//   explicit Game(Setup&);        reads the rules
//   int seat() const;             whose turn it is
//   void moves(Moves&) const;     adds the legal moves, or none if the game is over
//   void play(int move, Luck&);   makes a move, with any chance that is in it
//   double score(int seat) const; the result, of any number type; the highest wins
//
// It may also have any of these:
//
//   void start(Luck&);                 deals
//   void hide(int seat, Luck&);        draws afresh all that the seat can't see
//   bool won(int seat) const;          says who won, for teams and co-operative or solo games
//   std::string show(int seat) const;  says what the seat can see, for a person
//   std::string name(int move) const;  names a move, for a person
//   void measures(Measures&) const;    gives more numbers about a finished game
//
// A strategy is a struct with `int choose(const Game&, const Moves&, Luck&) const`. If it has
// parameters, its constructor takes `Parameters&`. The file ends with PLAYOUT_GAME.
#pragma once

#include "game_module.hpp"
#include "game_types.hpp"

/// Names the game and then its strategies: `PLAYOUT_GAME(Pig, HoldAt)`, whose strategy the command
/// line calls `hold_at`. It stands outside any namespace. A file of further strategies includes the
/// game's file, and ends with a PLAYOUT_GAME of its own.
#define PLAYOUT_GAME(...) PLAYOUT_GAME_NUMBERED(__COUNTER__, #__VA_ARGS__, __VA_ARGS__)

#define PLAYOUT_GAME_NUMBERED(number, ...) PLAYOUT_GAME_DEFINE(number, __VA_ARGS__)
#define PLAYOUT_GAME_DEFINE(number, names, ...) \
  static const ::playout::game::detail::ModuleOf<__VA_ARGS__> playout_game_##number(names);
