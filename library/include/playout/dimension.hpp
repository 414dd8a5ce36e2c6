// The puzzle game Dimension: the score of a board, and the best board for a deal.
//
//   const auto best = solve(parse_deal("G|G,B|K"));   // to_string(best.board), best.score.points
//
// The parsers accept the same text as the program, and throw std::invalid_argument for anything
// else. Any thread may call any function.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace playout::dimension::inline v1 {

/// `kPublished` selects the rules of the boxed game.
enum class Rules : std::uint8_t { kClassic, kPublished };

/// Cards of the deck, with none repeated. A default Deal has no cards.
class Deal {
  friend struct Internals;
  std::vector<std::uint8_t> cards_;
};

/// A legal stack of spheres. A default Board is empty.
class Board {
 public:
  friend bool operator==(const Board&, const Board&) = default;

 private:
  friend struct Internals;
  std::array<std::uint16_t, 5> places_{};
};

struct Score {
  int points = 0;
  /// The bonus token: every card is met, and all five colours are used.
  bool flag = false;

  friend auto operator<=>(const Score&, const Score&) = default;
};

struct Solution {
  Board board;
  Score score;
};

Deal parse_deal(std::string_view cards);
/// `spheres` has K, W, B, G, O, or `.` for an empty place. The places are in this order: the
/// centre, the ring, the middle level and the top.
Board parse_board(std::string_view spheres, Rules rules = Rules::kClassic);
std::string to_string(const Deal& deal);
std::string to_string(const Board& board);

Score score(const Board& board, const Deal& deal, Rules rules = Rules::kClassic);
/// Finds a board with the highest score. Among such boards, it prefers one that earns the flag.
Solution solve(const Deal& deal, Rules rules = Rules::kClassic);

}  // namespace playout::dimension::inline v1
