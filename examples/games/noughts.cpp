// Noughts and crosses. X and O take turns to mark a square of a 3 by 3 grid. Three marks in a line
// win, and a full grid without such a line is a draw.
//
//   playout game simulate noughts.cpp --strategy random,mcts:iterations=100 --games 1e4
#include <array>
#include <string>

#include <playout/game.hpp>

using namespace playout::game;

struct Noughts {
  /// A bit for each square, in reading order. So each octal digit is a row.
  using Squares = unsigned;

  explicit Noughts(Setup& setup) { setup.players(2, 2); }

  int seat() const { return mover; }

  void moves(Moves& legal) const {
    if (has_line(marks[1 - mover])) return;
    for (int square = 0; square < 9; ++square) {
      if (!contains(marks[0] | marks[1], square)) legal.add(square);
    }
  }

  void play(int square, Luck& /*luck*/) {
    marks[mover] |= 1U << square;
    mover = 1 - mover;
  }

  int score(int seat) const { return has_line(marks[seat]) ? 1 : 0; }

  std::string show(int /*seat*/) const {
    std::string grid = "1 2 3\n4 5 6\n7 8 9";
    for (int square = 0; square < 9; ++square) {
      if (contains(marks[0], square)) grid[2 * square] = 'X';
      if (contains(marks[1], square)) grid[2 * square] = 'O';
    }
    return grid;
  }

  static std::string name(int square) { return std::to_string(square + 1); }

  static bool contains(Squares squares, int square) { return (squares >> square & 1) != 0; }

  static bool has_line(Squares squares) {
    const Squares rows = squares & squares >> 1 & squares >> 2 & 0111;
    const Squares columns = squares & squares >> 3 & squares >> 6;
    return (rows | columns) != 0 || (squares & 0421) == 0421 || (squares & 0124) == 0124;
  }

  int mover = 0;
  std::array<Squares, 2> marks{};
};

PLAYOUT_GAME(Noughts)
