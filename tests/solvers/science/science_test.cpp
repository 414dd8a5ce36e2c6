#include <bit>
#include <map>
#include <random>
#include <set>

#include "base/input_error.hpp"
#include "solvers/science/hand.hpp"
#include "solvers/science/joker_value.hpp"
#include "solvers/science/score.hpp"
#include "tests/catch.hpp"

namespace playout::science {
namespace {

int score(int tablets, int gears, int compasses, int jokers) {
  return solve({.symbols = {tablets, gears, compasses}, .jokers = jokers}).score;
}

/// The rules with no shortcut: every joker, mask, swap and majority card, in that order, tries
/// everything that it may be.
class Enumeration {
 public:
  explicit Enumeration(const Hand& hand) { place(hand, {}); }

  int score() const { return choices_by_rank_.rbegin()->first.first; }
  /// Those with the fewest swaps.
  std::vector<Choice> choices() const {
    const std::set<Choice>& best = choices_by_rank_.rbegin()->second;
    return {best.begin(), best.end()};
  }

 private:
  void place(const Hand& hand, const Choice& choice) {
    if (hand.jokers + hand.masks == 0) {
      swap(hand, choice);
      return;
    }
    for (const Symbol symbol : kSymbols) {
      Hand rest = hand;
      Choice made = choice;
      rest.symbols = hand.symbols.with(symbol);
      if (hand.jokers > 0) {
        --rest.jokers;
        made.jokers = choice.jokers.with(symbol);
      } else if (hand.neighbors[symbol] > 0) {
        --rest.masks;
        rest.neighbors = hand.neighbors.with(symbol, -1);
        made.masks = choice.masks.with(symbol);
      } else {
        --rest.masks;
        rest.symbols = hand.symbols;
      }
      place(rest, made);
    }
  }

  void swap(const Hand& hand, const Choice& choice) {
    add_majority(hand, choice);
    for (const Symbol from : kSymbols) {
      for (const Symbol to : kSymbols) {
        if (hand.swaps == 0 || hand.symbols[from] == 0 || from == to) continue;
        Hand rest = hand;
        --rest.swaps;
        rest.symbols = hand.symbols.with(from, -1).with(to);
        swap(rest, {choice.jokers, choice.masks, choice.swapped_from.with(from),
                    choice.swapped_to.with(to)});
      }
    }
  }

  void add_majority(const Hand& hand, const Choice& choice) {
    const int t = hand.symbols[Symbol::kTablet];
    const int g = hand.symbols[Symbol::kGear];
    const int c = hand.symbols[Symbol::kCompass];
    if (hand.majority == 0) {
      const int total = t * t + g * g + c * c + hand.set_bonus * std::min({t, g, c});
      choices_by_rank_[{total, -choice.swapped_from.total()}].insert(choice);
      return;
    }
    for (const Symbol symbol : kSymbols) {
      if (hand.symbols[symbol] < std::max({t, g, c})) continue;
      Hand rest = hand;
      --rest.majority;
      rest.symbols = hand.symbols.with(symbol);
      add_majority(rest, choice);
    }
  }

  std::map<std::pair<int, int>, std::set<Choice>> choices_by_rank_;
};

/// Whether a swap makes an earlier symbol than a joker does, so that the two could trade.
bool could_trade(const Choice& choice) {
  for (const Symbol swapped : kSymbols) {
    for (const Symbol joker : kSymbols) {
      if (swapped < joker && choice.swapped_to[swapped] > 0 && choice.jokers[joker] > 0)
        return true;
    }
  }
  return false;
}

TEST_CASE("symbols score their squares, and each set seven") {
  CHECK(score(2, 0, 0, 0) == 4);
  CHECK(score(2, 1, 0, 0) == 5);
  CHECK(score(2, 1, 1, 0) == 13);
  CHECK(score(0, 1, 1, 0) == 2);
}

TEST_CASE("a joker completes a set or extends the longest symbol, whichever scores more") {
  CHECK(score(2, 1, 0, 1) == 13);
  CHECK(score(3, 0, 0, 1) == 16);
  CHECK(score(0, 0, 3, 1) == 16);
  CHECK(score(1, 2, 3, 1) == 31);
  CHECK(score(4, 1, 0, 1) == 26);
  CHECK(score(4, 2, 1, 1) == 38);
}

TEST_CASE("any number of jokers are chosen together") {
  CHECK(score(2, 0, 0, 2) == 16);
  CHECK(score(2, 1, 0, 2) == 18);
  CHECK(score(3, 0, 0, 2) == 25);
  CHECK(score(1, 1, 2, 2) == 26);
  CHECK(score(0, 0, 0, 3) == 10);
  CHECK(score(0, 0, 0, 4) == 16);
  CHECK(score(0, 0, 0, kMostCards) == 1'000'000);
}

TEST_CASE("the expansions' cards score as the rules say") {
  CHECK(best_score({.symbols = {0, 1, 2}, .majority = 1}) == 10);
  CHECK(best_score({.symbols = {2, 1, 1}, .set_bonus = 10}) == 16);
  CHECK(best_score({.symbols = {2, 1, 0}, .masks = 1, .neighbors = {0, 1, 1}}) == 13);
  CHECK(best_score({.symbols = {3, 0, 0}, .masks = 2, .neighbors = {1, 0, 0}}) == 16);
  CHECK(best_score({.symbols = {3, 0, 0}, .masks = 2}) == 9);
}

TEST_CASE("the largest hand's score fits") {
  constexpr int kMost = kMostCards;
  const Symbols all(kMost, kMost, kMost);
  CHECK(best_score({all, kMost, kMostMasks, all, kMost, kMost}) == 3010 * 3010 + 3'000'000);
}

TEST_CASE("every best choice is listed") {
  const auto choices = [](const Hand& hand) { return to_string(solve(hand).choices); };
  CHECK(choices({.symbols = {2, 1, 0}}).empty());
  CHECK(choices({.jokers = 1}) == "compass|gear|tablet");
  CHECK(choices({.symbols = {2, 0, 0}, .jokers = 2, .set_bonus = 10}) ==
        "gear+compass|tablet+tablet");
  CHECK(choices({.symbols = {1, 0, 0}, .jokers = 1, .masks = 1, .neighbors = {0, 1, 1}}) ==
        "compass+mask:gear|gear+mask:compass");
}

TEST_CASE("the scorer agrees with plain enumeration, expansions included") {
  std::mt19937 random(1);
  const auto up_to = [&](unsigned most) { return static_cast<int>(random() % (most + 1)); };
  for (int trial = 0; trial < 3000; ++trial) {
    const Hand hand{.symbols = {up_to(6), up_to(6), up_to(6)},
                    .jokers = up_to(5),
                    .masks = up_to(3) * up_to(1),
                    .neighbors = {up_to(2), up_to(2), up_to(2)},
                    .majority = up_to(2) * up_to(1),
                    .set_bonus = trial % 2 == 0 ? 7 : up_to(40)};
    CAPTURE(trial);
    const Enumeration expected(hand);
    const Solution found = solve(hand);
    REQUIRE(found.score == expected.score());
    REQUIRE(found.choices == expected.choices());
    REQUIRE(best_score(hand) == expected.score());
  }
}

TEST_CASE("swaps come after masks and before majority cards, and are made only for a gain") {
  const auto choices = [](const Hand& hand) { return to_string(solve(hand).choices); };
  CHECK(best_score({.symbols = {3, 1, 2}, .swaps = 1}) == 26);
  CHECK(choices({.symbols = {3, 1, 2}, .swaps = 1}) == "swap:tablet>gear");
  CHECK(choices({.symbols = {3, 0, 0}, .masks = 1, .neighbors = {0, 1, 0}, .swaps = 1}) ==
        "mask:gear+swap:gear>tablet");
  CHECK(best_score({.symbols = {1, 1, 0}, .majority = 1, .set_bonus = 20, .swaps = 1}) == 9);
  CHECK(choices({.symbols = {2, 0, 0}, .swaps = 2}).empty());
  CHECK(best_score({.swaps = kMostSwaps}) == 0);
  CHECK_THROWS_WITH(check_limits({.swaps = kMostSwaps + 1}),
                    mentions("swaps must be from 0 to 10"));
}

TEST_CASE("the scorer with swaps agrees with plain enumeration") {
  std::mt19937 random(2);
  const auto up_to = [&](unsigned most) { return static_cast<int>(random() % (most + 1)); };
  for (int trial = 0; trial < 1500; ++trial) {
    const Hand hand{.symbols = {up_to(5), up_to(5), up_to(5)},
                    .jokers = up_to(2),
                    .masks = up_to(2) * up_to(1),
                    .neighbors = {up_to(2), up_to(2), up_to(2)},
                    .majority = up_to(2) * up_to(1),
                    .set_bonus = trial % 2 == 0 ? 7 : up_to(40),
                    .swaps = 1 + up_to(2)};
    CAPTURE(trial);
    const Enumeration expected(hand);
    std::vector<Choice> choices = expected.choices();
    std::erase_if(choices, could_trade);
    const Solution found = solve(hand);
    REQUIRE(found.score == expected.score());
    REQUIRE(found.choices == choices);
    REQUIRE(best_score(hand) == expected.score());
  }
}

TEST_CASE("a joker's worth is the difference that it makes") {
  const Hand hand{.symbols = {1, 1, 2}, .jokers = 2};
  CHECK(joker_gain(hand) == 26 - 13);
  CHECK(last_joker_value(hand) == 26 - 18);
  CHECK(draw_value(hand, Symbol::kTablet) == 31 - 26);
  CHECK(draw_value(hand, Symbol::kCompass) == 34 - 26);
  CHECK(one_at_a_time_loss(hand) == 26 - 25);
  CHECK(last_joker_value({.symbols = {1, 1, 2}}) == 0);
  CHECK(one_at_a_time_loss({.symbols = {4, 2, 1}, .jokers = 1}) == 0);
}

TEST_CASE("the tally of draws agrees with drawing every subset of the cards") {
  std::array<DrawTally, 13> expected{};
  for (unsigned subset = 0; subset < 1U << 12U; ++subset) {
    const int t = std::popcount(subset & 0x00FU);
    const int g = std::popcount(subset & 0x0F0U);
    const int c = std::popcount(subset & 0xF00U);
    const int best = Enumeration({.symbols = {t, g, c}, .jokers = 1}).score();
    const int gain = best - score(t, g, c, 0);
    DrawTally& tally = expected[t + g + c];
    ++tally.draws;
    tally.score += best;
    tally.gain += gain;
    tally.last_joker += gain;
    ++(gain == 2 * std::max({t, g, c}) + 1 ? tally.extend_longest : tally.complete_set);
  }
  for (int cards = 0; cards <= 12; ++cards) {
    CHECK(tally_draws({.jokers = 1}, kBaseGamePool, cards) == expected[cards]);
  }
  CHECK(tally_draws({.jokers = 2, .set_bonus = 10}, {2, 0, 0}, 2).either == 1);
}

TEST_CASE("a hand reads the same however it is typed") {
  const Hand expected{.symbols = {2, 1, 0}, .jokers = 1};
  for (const char* text : {"tablet tablet gear joker",
                           "Tablets, TABLET,gear , Wild",
                           "t t g j.",
                           "TTGJ",
                           "2,1,0,1",
                           "2 1 0 1",
                           "2 tablets 1 gear 1 joker",
                           "2 tablets, gear and joker",
                           "2t1g1j",
                           "T2 G J",
                           "tablet x2 cog joker",
                           "2x tablet + gear + joker",
                           "tablets: 2; gears: 1; jokers: 1",
                           "tablets 2 gears 1 compasses 0 jokers 1",
                           "tablet\u00A0\u00D72, g, j,",
                           "t t g guild",
                           "Scientists Guild, 2 tablets, gear",
                           "t t g, 1 scientists' guild",
                           "ttg Wonder",
                           "ttg, wonder stage"}) {
    CAPTURE(text);
    CHECK(parse_hand(text) == expected);
  }
  CHECK(parse_hand("2 masks majority") == Hand{.masks = 2, .majority = 1});
  CHECK(parse_hand(" ") == Hand{});
  CHECK(parse_symbols(to_string(Symbols(2, 0, 1))) == Symbols(2, 0, 1));
  CHECK(parse_symbols(to_string(Symbols())) == Symbols());
}

TEST_CASE("a hand that is wrong or unclear is refused with the cause") {
  CHECK_THROWS_WITH(parse_hand("tablet gaer"), mentions("did you mean \"gear\"?"));
  CHECK_THROWS_WITH(parse_hand("gëar"), mentions("\"gëar\" is not a science card"));
  CHECK_THROWS_WITH(parse_hand("-1 gear"), mentions("\"-1\" is not a whole number"));
  CHECK_THROWS_WITH(parse_hand("1.5 gears"), mentions("\"1.5\" is not a whole number"));
  CHECK_THROWS_WITH(parse_hand("99999999999 gears"), mentions("from 0 to 1000"));
  CHECK_THROWS_WITH(parse_hand("1000 gears, gear"), mentions("gears must be from 0 to 1000"));
  CHECK_THROWS_WITH(parse_hand("11 masks"), mentions("masks must be from 0 to 10"));
  CHECK_THROWS_WITH(parse_hand("tablet 2 gear"), mentions("cannot tell which card"));
  CHECK_THROWS_WITH(parse_hand("2 tablets 1"), mentions("cannot tell which card"));
  CHECK_THROWS_WITH(parse_hand("2,1"), mentions("a count each"));
  CHECK_THROWS_WITH(parse_hand("7 Wonders"), mentions("is the game, not a hand"));
  CHECK_THROWS_AS(parse_symbols("gear joker"), InputError);
}

}  // namespace
}  // namespace playout::science
