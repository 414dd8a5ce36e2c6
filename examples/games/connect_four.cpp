// Connect Four. X and O take turns to drop a disc into one of seven columns, which hold six each.
// Four discs in a line, in any direction, win. A full board without such a line is a draw.
//
//   playout game simulate connect_four.cpp --strategy random,careful,mcts --games 1000
#include <array>
#include <cstdint>
#include <string>

#include <playout/game.hpp>

using namespace playout::game;

struct ConnectFour {
  static constexpr int kColumns = 7;
  static constexpr int kRows = 6;

  /// A byte for each column, with its bottom cell in the lowest bit. The top two bits stay empty,
  /// so no line can run from one column into the next.
  using Cells = std::uint64_t;

  explicit ConnectFour(Setup& setup) { setup.players(2, 2); }

  int seat() const { return mover; }

  void moves(Moves& legal) const {
    if (has_four(discs[1 - mover])) return;
    for (int column = 0; column < kColumns; ++column) {
      if ((filled() & cell(column, kRows - 1)) == 0) legal.add(column);
    }
  }

  void play(int column, Luck& /*luck*/) {
    discs[mover] |= lowest_free(column);
    mover = 1 - mover;
  }

  int score(int seat) const { return has_four(discs[seat]) ? 1 : 0; }

  std::string show(int /*seat*/) const {
    std::string board;
    for (int row = kRows - 1; row >= 0; --row) {
      for (int column = 0; column < kColumns; ++column) {
        board += letter(cell(column, row));
        board += column == kColumns - 1 ? '\n' : ' ';
      }
    }
    return board + "1 2 3 4 5 6 7";
  }

  static std::string name(int column) { return std::to_string(column + 1); }

  static Cells cell(int column, int row) { return Cells{1} << (8 * column + row); }
  Cells filled() const { return discs[0] | discs[1]; }

  /// Adding the bottom cell carries through the column's discs, up to the first gap.
  Cells lowest_free(int column) const { return (filled() + cell(column, 0)) & ~filled(); }

  static bool has_four(Cells cells) {
    Cells fours = 0;
    // These shifts move a cell up, diagonally down, right, and diagonally up.
    for (const int step : {1, 7, 8, 9}) {
      const Cells pairs = cells & cells >> step;
      fours |= pairs & pairs >> 2 * step;
    }
    return fours != 0;
  }

  char letter(Cells place) const {
    if ((filled() & place) == 0) return '.';
    return (discs[0] & place) != 0 ? 'X' : 'O';
  }

  int mover = 0;
  std::array<Cells, 2> discs{};
};

/// Wins at once if it can, or else blocks the other player's win, or else plays at random.
struct Careful {
  static int choose(const ConnectFour& game, const Moves& legal, Luck& luck) {
    for (const int seat : {game.seat(), 1 - game.seat()}) {
      for (const int column : legal) {
        if (ConnectFour::has_four(game.discs[seat] | game.lowest_free(column))) return column;
      }
    }
    return legal[luck.below(legal.size())];
  }
};

PLAYOUT_GAME(ConnectFour, Careful)
