#include "solvers/dimension/count.hpp"

#include <fstream>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "solvers/dimension/notation.hpp"
#include "solvers/dimension/solve.hpp"
#include "tests/catch.hpp"
#include "tests/solvers/dimension/brute_force.hpp"

namespace playout::dimension {
namespace {

std::uint64_t best_boards(const Deal& deal, Rules rules) {
  return count_best_boards(deal, solve(deal, rules).score, rules);
}

/// A deal, and what the boards tried so far have made of it.
struct Tried {
  Deal deal;
  Score best{.points = -100};
  std::uint64_t best_boards = 0;
  std::uint64_t perfect_boards = 0;

  void add(const Board& board, Rules rules) {
    int missed = 0;
    for (const Card card : deal) missed += meets(board, card, deal, rules) ? 0 : 1;
    const Score scored = score_of(board.mix(), missed, rules);
    if (scored > best) best_boards = 0;
    best = std::max(best, scored);
    best_boards += scored == best ? 1 : 0;
    perfect_boards += missed == 0 ? 1 : 0;
  }
};

TEST_CASE("the counts are those of the reference") {
  std::ifstream file("tests/data/dimension-counts.csv");
  std::string line;
  std::getline(file, line);
  int rows = 0;
  for (; std::getline(file, line); ++rows) {
    std::erase(line, '"');
    CAPTURE(line);
    const std::vector<std::string> cells = split(line, ",");
    const Deal deal = parse_deal(join({cells.begin(), cells.end() - 4}, ","), CardsAllowed::kAny);
    CHECK(best_boards(deal, Rules::kClassic) == std::stoull(cells.end()[-2]));
    CHECK(count_perfect_boards(deal, Rules::kClassic) == std::stoull(cells.end()[-1]));
  }
  CHECK(rows == 35);
}

TEST_CASE("every board is perfect without cards, and best where all score 0") {
  CHECK(count_perfect_boards({}, Rules::kClassic) == 25'794'856);
  // The full boards, less those that lack a colour and so the flag.
  CHECK(best_boards({}, Rules::kClassic) == 14'091'000 - 5 * 369'600);
  CHECK(best_boards(kWholeDeck.deal(), Rules::kClassic) == 25'794'856);
}

TEST_CASE("the counts are those of scoring every board, under both rule sets", "[slow]") {
  std::mt19937_64 random(17);
  for (const Rules rules : {Rules::kClassic, Rules::kPublished}) {
    std::vector<Tried> deals{{parse_deal("K,W,B,O/*,*/G,KO=3", CardsAllowed::kAny)}};
    for (const int size : {6, 8}) {
      Deal deal;
      std::ranges::sample(kDeck, std::back_inserter(deal), size, random);
      deals.push_back({deal});
    }
    std::string text(kPlaceCount, '.');
    brute_force::for_each_board(text, 0, rules == Rules::kPublished, [&] {
      Board board;
      for (int place = 0; place < kPlaceCount; ++place) {
        const std::size_t colour = std::string_view("KWBGO").find(text[place]);
        if (colour != std::string_view::npos) board[kColours[colour]] |= places(place);
      }
      for (Tried& tried : deals) tried.add(board, rules);
    });
    for (const Tried& tried : deals) {
      CAPTURE(to_string(tried.deal), name(rules));
      CHECK(best_boards(tried.deal, rules) == tried.best_boards);
      CHECK(count_perfect_boards(tried.deal, rules) == tried.perfect_boards);
    }
  }
}

TEST_CASE("the best boards are handed over once each, and all are legal and best") {
  const Deal deal = parse_deal("G|G,B|K,O|W,WxK,BxB,GxK");
  std::set<std::string> seen;
  int visits = 0;
  for_each_best_board(deal, {11, true}, Rules::kClassic, [&](const Board& board) {
    ++visits;
    seen.insert(to_string(board));
    CHECK(score(parse_board(to_string(board)), deal) == Score{11, true});
  });
  CHECK(visits == 1089);
  CHECK(seen.size() == 1089);
}

}  // namespace
}  // namespace playout::dimension
