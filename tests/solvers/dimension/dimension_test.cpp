#include <algorithm>
#include <fstream>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "base/input_error.hpp"
#include "base/text.hpp"
#include "solvers/dimension/bounds.hpp"
#include "solvers/dimension/census.hpp"
#include "solvers/dimension/conflicts.hpp"
#include "solvers/dimension/hardness.hpp"
#include "solvers/dimension/notation.hpp"
#include "solvers/dimension/solve.hpp"
#include "tests/catch.hpp"
#include "tests/solvers/dimension/brute_force.hpp"

namespace playout::dimension {
namespace {

using Random = std::mt19937_64;
constexpr std::array kBothRules{Rules::kClassic, Rules::kPublished};

/// A row of `rules,constraints[,board],score,flag`.
struct Reference {
  std::string line;
  Rules rules;
  Deal deal;
  std::string board;
  Score score;
};

std::vector<Reference> read_references(const std::string& path, bool has_board) {
  std::ifstream file(path);
  std::vector<Reference> rows;
  std::string line;
  std::getline(file, line);
  while (std::getline(file, line)) {
    std::erase(line, '"');
    const std::vector<std::string> cells = split(line, ",");
    const auto end = cells.end();
    rows.push_back({line, cells[0] == "classic" ? Rules::kClassic : Rules::kPublished,
                    parse_deal(join({cells.begin() + 1, end - (has_board ? 3 : 2)}, ",")), end[-3],
                    Score{std::stoi(end[-2]), end[-1] == "true"}});
  }
  REQUIRE(rows.size() == 300);
  return rows;
}

CardSet random_cards(Random& random, int size, CardSet deck = kWholeDeck) {
  CardSet cards;
  while (cards.size() < size) cards |= deck & CardSet::only(static_cast<int>(random() % kDeckSize));
  return cards;
}

std::string random_board(Random& random, Rules rules) {
  std::string board(kPlaceCount, '.');
  for (int place = 0; place < kPlaceCount; ++place) {
    const char colour = letter(kColours[random() % kColours.size()]);
    if (random() % 12 != 0 &&
        brute_force::can_add(board, place, colour, rules == Rules::kPublished)) {
      board[place] = colour;
    }
  }
  return board;
}

Board from_twelve(const std::string& board) { return parse_board(board, Rules::kPublished); }
std::vector<std::string> names(const Deal& deal) { return split(to_string(deal), ","); }

std::vector<std::string> names(const std::vector<Deal>& sets) {
  std::vector<std::string> all;
  all.reserve(sets.size());
  for (const Deal& set : sets) all.push_back(to_string(set));
  return all;
}

TEST_CASE("every card reads back from both its spellings, in either letter case") {
  std::set<std::string> seen;
  for (const Card card : kDeck) {
    seen.insert(to_string(card));
    CHECK(parse_card(lower_case(to_string(card))) == card);
    CHECK(parse_card(upper_case(plain_spelling(card))) == card);
    CHECK(plain_spelling(card).find_first_of("|>*") == std::string::npos);
  }
  CHECK(seen.size() == 60);
}

TEST_CASE("a deal may be typed with any separator, and with spaces inside its cards") {
  CHECK(to_string(parse_deal(" g|g gXg;W / * * / k,b × w,\tw > g\u00A0wk;;")) ==
        "G|G,GxG,W/*,*/K,WxB,W>G,KW");
  CHECK(parse_deal(" ").empty());
  CHECK(to_string(parse_deal("G>W,W>G,KB", CardsAllowed::kAny)) == "G>W,W>G,KB");
  CHECK(parse_card_set("Below, not_adjacent W,W").size() == 21);
}

TEST_CASE("bad cards and boards are refused by name") {
  CHECK_THROWS_WITH(parse_deal("W>K"), mentions("\"W>K\" is not in the deck; the greater-than"));
  CHECK_THROWS_WITH(parse_deal("KB"), mentions("KW WO OB BG GK"));
  CHECK_THROWS_WITH(parse_deal("B|W,w|b"), mentions("\"w|b\" repeats the card W|B"));
  CHECK_THROWS_WITH(parse_deal("WWW"), mentions("\"WWW\" is not a card"));
  CHECK_THROWS_AS(parse_deal("W>W", CardsAllowed::kAny), InputError);
  CHECK_THROWS_WITH(parse_card_set("adjcent"), mentions("did you mean \"adjacent\""));
  CHECK_THROWS_WITH(parse_board("KKKK"), mentions("fourth black"));
  CHECK_THROWS_WITH(parse_board("KK.WWBBG"), mentions("place 7 has no support at place 2"));
  CHECK_THROWS_WITH(parse_board("WOWGGBBK...W"), mentions("too long"));
  CHECK_THROWS_WITH(parse_board("KRW"), mentions("place 1 is not one of"));
  CHECK_THROWS_WITH(from_twelve("WOWGGBBKK..W"), mentions("8 and 9 are empty"));
}

TEST_CASE("the scorer reproduces the reference scores") {
  for (const Reference& row : read_references("tests/data/dimension-scores.csv", true)) {
    CAPTURE(row.line);
    const Board board = parse_board(row.board, row.rules);
    CHECK(score(board, row.deal, row.rules) == row.score);
    CHECK(to_string(board) == row.board);
  }
}

TEST_CASE("the solver reproduces the reference optima, with boards that score them") {
  for (const Reference& row : read_references("tests/data/dimension-optima.csv", false)) {
    CAPTURE(row.line);
    const Solution best = solve(row.deal, row.rules);
    CHECK(best.score == row.score);
    CHECK(score(parse_board(to_string(best.board), row.rules), row.deal, row.rules) == row.score);
  }
}

TEST_CASE("the scorer agrees with the plain one, and no board beats its bound or the solver") {
  Random random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    const Rules rules = kBothRules[trial % 2];
    const Deal deal = random_cards(random, 1 + trial % 9).deal();
    const std::string text = random_board(random, rules);
    CAPTURE(to_string(deal), text);
    const Board board = from_twelve(text);
    const auto [points, flag] = brute_force::score(names(deal), text, rules == Rules::kPublished);
    const Score plain{points, flag};
    const Bounds bounds(deal, rules);
    const Mix mix = board.mix();
    CHECK(score(board, deal, rules) == plain);
    CHECK(score_of(mix, bounds.count_misses(mix) + bounds.placement_misses(mix), rules) >= plain);
    if (trial % 7 == 0) CHECK(solve(deal, rules).score >= plain);
  }
}

TEST_CASE("the solver avoids the three traps") {
  const auto best = [](std::string_view deal) { return solve(parse_deal(deal)); };
  CHECK(best("G|G,GxG") == Solution{parse_board("KKKWWWBBBOO"), {11, false}});
  CHECK(best("G/*,*/G") == Solution{parse_board("KKKWWWBBBOO"), {11, false}});
  CHECK(best("W,WW,KxG,WxG,BxG,*/G").score == Score{11, false});
  CHECK(best("W,WW,B>W,WxW,W/*").score == Score{7, false});
  CHECK(best("G|G,B|K,O|W,WxK,BxB,GxK") == Solution{parse_board("OKBGGWBKBOK"), {11, true}});
}

TEST_CASE("when every board scores 0, the tie-break alone picks one") {
  CHECK(solve(kWholeDeck.deal()) == Solution{parse_board("KKKWWWBBBGG"), {0, false}});
}

TEST_CASE("the solver picks the very board that a search of all boards picks", "[slow]") {
  std::string board(kPlaceCount, '.');
  int boards = 0;
  brute_force::for_each_board(board, 0, false, [&] { ++boards; });
  CHECK(boards == 25'794'856);
  // Its best board is not full, so shapes compete too.
  const Deal deal = parse_deal("K,W,B,O/*");
  CHECK(solve(deal, Rules::kPublished).board ==
        from_twelve(brute_force::best_board(names(deal), true)));
}

TEST_CASE("pruning changes neither the score nor the board", "[slow]") {
  Random random(2);
  for (int trial = 0; trial < 40; ++trial) {
    // Count cards keep the unpruned search short, and the boards small enough to vary in shape.
    const Deal deal =
        (random_cards(random, 4, kCountCards) | random_cards(random, 3, kPlacementCards)).deal();
    CAPTURE(to_string(deal));
    CHECK(solve(deal, kBothRules[trial % 2]) == solve_unpruned(deal, kBothRules[trial % 2]));
  }
}

TEST_CASE("colour-cycled deals score alike") {
  constexpr std::array kNext{kWhite, kOrange, kGreen, kBlack, kBlue};
  Random random(3);
  for (int trial = 0; trial < 100; ++trial) {
    const Deal deal = random_cards(random, 6).deal();
    Deal cycled;
    for (const Card card : deal)
      cycled.push_back({card.kind, kNext[card.first], kNext[card.second]});
    const Rules rules = kBothRules[trial % 2];
    CHECK(solve(parse_deal(to_string(cycled)), rules).score == solve(deal, rules).score);
  }
}

TEST_CASE("a sweep of part of the deck holds each deal once, with the solver's score") {
  Random random(4);
  for (int cards = 1; cards <= kMostSweptCards; ++cards) {
    const CardSet deck = random_cards(random, 10) | parse_card_set("W,WW");
    const Scope scope{cards, deck, random_cards(random, cards / 3, deck), kBothRules[cards % 2]};
    const Sweep sweep(scope);
    std::set<CardSet> seen;
    const auto check = [&](const DealRun& run) {
      for (std::size_t i = 0; i < run.size(); ++i) {
        const CardSet deal = run.deal(i);
        CAPTURE(to_string(deal.deal()));
        CHECK((deal.size() == cards && deck.has_all(deal) && deal.has_all(scope.required)));
        CHECK(score_of(run.grades[i]) == solve(deal.deal(), scope.rules).score);
        seen.insert(deal);
      }
    };
    for (std::uint64_t at = 0; at < sweep.size(); at += 7) {
      sweep.evaluate(at, std::min(at + 7, sweep.size()), check);
    }
    CHECK(seen.size() == scope.deals());
    CHECK(sweep.size() == scope.deals());
  }
}

TEST_CASE("deals drawn from the whole six-card sweep have the solver's score", "[slow]") {
  Random random(5);
  for (const Rules rules : kBothRules) {
    const Sweep sweep({.rules = rules});
    REQUIRE(sweep.size() == 50'063'860);
    for (int trial = 0; trial < 1000; ++trial) {
      const std::uint64_t number = random() % sweep.size();
      sweep.evaluate(number, number + 1, [&](const DealRun& run) {
        CHECK(score_of(run.grades[0]) == solve(run.deal(0).deal(), rules).score);
      });
    }
  }
}

TEST_CASE("a census that folds the cycle of colours has the sums of one that doesn't") {
  const Sweep sweep({.cards = 6, .deck = parse_card_set("count1,greater-than,below,above")});
  const std::uint64_t cut = sweep.size() / 3;
  std::vector<std::uint64_t> plain(Census::kSums);
  std::vector<std::uint64_t> folded(Census::kSums);
  CensusTaker plain_taker(sweep.scope(), plain);
  CensusTaker folded_taker(sweep.scope(), folded);
  std::uint64_t graded = 0;
  sweep.evaluate(cut, sweep.size(), [&](const DealRun& run) { plain_taker.add(run); });
  sweep.evaluate_folded(cut, sweep.size(), [&](const DealRun& run) {
    folded_taker.add(run);
    graded += run.size();
  });
  plain_taker.flush();
  folded_taker.flush();
  CHECK(folded == plain);
  CHECK(graded < (sweep.size() - cut) / 3);
}

TEST_CASE("hardness keys sort by points, then in deck order") {
  const auto key = [](std::string_view deal, int points) {
    return hardness_key(parse_card_set(deal), points, {});
  };
  CHECK(key("G/*,O/*", 8) < key("K,W", 9));
  CHECK(key("K,O/*", 9) < key("W,B", 9));
  CHECK(deal_of_key(key("K,O/*", 11), {}) == parse_card_set("K,O/*"));
}

TEST_CASE("a deal's conflicts are minimal, and keep partners together") {
  using Names = std::vector<std::string>;
  const auto of = [](std::string_view deal) {
    return conflicts_in(parse_deal(deal), Rules::kClassic);
  };
  CHECK(names(of("W,W|W,BxB").on_any_board) == Names{"W,W|W"});
  CHECK(of("W,WW,W|W").on_any_board.empty());
  CHECK(of("G|G,GxG").on_any_board.empty());
  CHECK(names(of("W,WW,B>W,WxW,W/*").on_any_board) == Names{"W,WW,B>W"});
  CHECK(names(of("W/*,B/*,KxK").on_full_board) == Names{"W/*,B/*"});
}

TEST_CASE("the sweep and the solver find the same conflicts") {
  const CardSet deck = parse_card_set("W,WW,KK,KW,B>W,W|W,WxW,K|W,KxW,*/W,W/*");
  for (const Rules rules : kBothRules) {
    std::set<CardSet> swept;
    for (const CardSet cards : conflicts_in(Sweep({.cards = 1, .deck = deck, .rules = rules}), 5)) {
      swept.insert(cards);
    }
    // A deal shows either partner's conflicts only while the other is away.
    std::set<CardSet> solved;
    for (const char* const away : {"", "W", "WW"}) {
      for (const Deal& set :
           conflicts_in((deck - parse_card_set(away)).deal(), rules).on_any_board) {
        if (set.size() <= 5) solved.insert(parse_card_set(to_string(set)));
      }
    }
    CHECK(swept.size() > 10);
    CHECK((swept == solved));
  }
}

}  // namespace
}  // namespace playout::dimension
