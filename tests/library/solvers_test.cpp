#include <stdexcept>

#include "playout/dimension.hpp"
#include "playout/science.hpp"
#include "tests/catch.hpp"

namespace playout {

TEST_CASE("the library solves a deal of Dimension, and scores the board alike") {
  const dimension::Deal deal = dimension::parse_deal("g|g, B|K O|W;WxK,BxB,GxK");
  CHECK(to_string(deal) == "G|G,K|B,W|O,KxW,BxB,KxG");
  const dimension::Solution best = solve(deal);
  CHECK(to_string(best.board) == "OKBGGWBKBOK");
  CHECK(best.score == dimension::Score{.points = 11, .flag = true});
  CHECK(dimension::parse_board("OKBGGWBKBOK") == best.board);
  CHECK(score(best.board, deal) == best.score);
  CHECK_THROWS_AS(dimension::parse_deal("W>K"), std::invalid_argument);
  CHECK_THROWS_AS(dimension::parse_board("KKKK......."), std::invalid_argument);
}

TEST_CASE("only the published rules let a Dimension score fall below zero") {
  const dimension::Deal deal = dimension::parse_deal("K>B,W>G");
  CHECK(score(dimension::Board(), deal).points == 0);
  CHECK(score(dimension::Board(), deal, dimension::Rules::kPublished).points == -4);
}

TEST_CASE("the library chooses science jokers together") {
  const science::Hand hand = science::parse_hand("tablet gear compass compass joker joker");
  CHECK(score(hand) == 26);
  const science::Solution best = solve(hand);
  REQUIRE(best.choices.size() == 1);
  CHECK(best.choices[0].jokers == science::Symbols{.tablets = 1, .gears = 1});
  CHECK(science::score(
            {.symbols = {1, 1, 0}, .masks = 1, .neighbors = {0, 0, 1}, .set_bonus = 10}) == 13);
  CHECK_THROWS_AS(science::score({.jokers = -1}), std::invalid_argument);
  CHECK_THROWS_AS(science::parse_hand("tabelt"), std::invalid_argument);
}

TEST_CASE("the library swaps science symbols") {
  const science::Solution best = science::solve({.symbols = {3, 1, 2}, .swaps = 1});
  CHECK(best.score == 26);
  REQUIRE(best.choices.size() == 1);
  CHECK(best.choices[0].swapped_from == science::Symbols{.tablets = 1});
  CHECK(best.choices[0].swapped_to == science::Symbols{.gears = 1});
  CHECK_THROWS_AS(science::score({.swaps = 11}), std::invalid_argument);
}

}  // namespace playout
