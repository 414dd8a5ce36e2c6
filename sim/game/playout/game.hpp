// Your own game, in one file: `playout game simulate mine.cpp` compiles and plays it.
//
// A game is a copyable struct with these members. Seats are numbered from 0.
//
//   explicit Game(Setup&);        reads the rules
//   int seat() const;             whose turn it is
//   void moves(Moves&) const;     adds the legal moves, or none if the game is over
//   void play(int move, Luck&);   makes a move, including any dice rolls or draws
//   double score(int seat) const; a seat's result, of any number type; the highest wins
//
// It may also have any of these:
//
//   void start(Luck&);                 sets up a random start, such as a deal
//   void hide(int seat, Luck&);        replaces all that the seat can't see with a random guess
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

/// Lists the game and then its strategies, as in `PLAYOUT_GAME(Pig, HoldAt)`. On the command line,
/// that strategy is called `hold_at`. Put this outside any namespace. A separate file of strategies
/// includes the game's file, and ends with a PLAYOUT_GAME of its own.
#define PLAYOUT_GAME(...) PLAYOUT_GAME_NUMBERED(__COUNTER__, #__VA_ARGS__, __VA_ARGS__)

#define PLAYOUT_GAME_NUMBERED(number, ...) PLAYOUT_GAME_DEFINE(number, __VA_ARGS__)
#define PLAYOUT_GAME_DEFINE(number, names, ...) \
  static const ::playout::game::detail::ModuleOf<__VA_ARGS__> playout_game_##number(names);
