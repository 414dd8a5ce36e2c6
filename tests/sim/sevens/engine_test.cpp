#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "sim/sevens/notation.hpp"
#include "sim/sevens/scalar_engine.hpp"
#include "sim/sevens/strategies/farthest.hpp"
#include "sim/sevens/strategies/first.hpp"
#include "sim/sevens/strategies/lanes.hpp"
#include "sim/sevens/vector_engine.hpp"
#include "tests/catch.hpp"
#include "tests/sim/sevens/variants.hpp"

namespace playout::sevens {
namespace {

/// The score of `lanes`, counted card by card as its description goes.
int lanes_score_by_counting(Rules rules, Card card, CardSet hand) {
  int need = 0;
  int freed = 0;
  bool opens_for_others = false;
  for (const int step : {-1, 1}) {
    if ((card.value() - kSeven) * step < 0) continue;
    int others_passed = 0;
    for (int value = card.value() + step; rules.deck().contains({card.suit(), value});
         value += step) {
      if (hand.contains({card.suit(), value})) {
        need += std::exchange(others_passed, 0);
      } else {
        ++others_passed;
        opens_for_others = opens_for_others || value == card.value() + step;
      }
    }
    freed += others_passed;
  }
  if (need > 0) return need;
  return opens_for_others ? -freed : 0;
}

/// A table as a plain set of cards.
class PlainTable {
 public:
  void lay(CardSet& hand, CardSet cards) {
    for (const Card card : cards) cards_.emplace(card.suit(), card.value());
    hand -= cards;
  }

  std::vector<Card> playable(CardSet hand) const {
    std::vector<Card> cards;
    for (const Card card : hand) {
      if (accepts(card)) cards.push_back(card);
    }
    return cards;
  }

 private:
  bool accepts(Card card) const {
    for (int value = card.value(); value != kSeven;) {
      value += value < kSeven ? 1 : -1;
      if (!cards_.contains({card.suit(), value})) return false;
    }
    return true;
  }

  std::set<std::pair<Suit, int>> cards_;
};

/// Whether every turn of a game was right. The first seat must play `lanes`.
bool obeys_the_rules(Rules rules, Hands hands, const std::vector<Move>& history) {
  PlainTable table;
  for (int seat = 0; seat < rules.players && rules.opening == Opening::kLaid; ++seat) {
    table.lay(hands[seat], hands[seat] & CardSet::values(kSeven, kSeven));
  }
  std::array<int, kMostPlayers> passes{};
  int players_in = rules.players;
  for (std::size_t turn = 0; turn < history.size(); ++turn) {
    const auto seat = static_cast<int>(turn % rules.players);
    CardSet& hand = hands[seat];
    std::vector<Card> playable = table.playable(hand);
    if (turn == 0 && rules.names_opening()) playable = {rules.starting_card()};
    if (seat == 0 && !playable.empty()) {
      playable = {*std::ranges::max_element(
          playable, {}, [&](Card card) { return lanes_score_by_counting(rules, card, hand); })};
    }
    const Move move = history[turn];
    if (move ? std::ranges::count(playable, *move) == 0 : !playable.empty()) return false;
    if (move) table.lay(hand, *move);
    if (!move && passes[seat]++ == rules.pass_limit) {
      table.lay(hand, hand);
      --players_in;
    }
    if ((move && hand.empty()) || players_in == 1) return turn + 1 == history.size();
  }
  return false;
}

/// Counts how many players its strategy has made.
Strategy counted(int& players_made) {
  struct FirstCardPlayer : Player {
    Move choose(const View& view, SeatStream& /*luck*/) override { return view.playable.first(); }
  };
  return played_by([&players_made] {
    ++players_made;
    return std::make_unique<FirstCardPlayer>();
  });
}

}  // namespace

TEST_CASE("a deal shares out the whole deck, and the first seat has the starting card") {
  for (const Rules rules : every_variant()) {
    for (std::uint64_t game = 0; game < 30; ++game) {
      const Hands hands = deal(rules, game_key(5, game));
      CardSet all;
      int cards = 0;
      for (int seat = 0; seat < rules.players; ++seat) {
        REQUIRE(std::abs(hands[seat].size() * rules.players - kCards) < rules.players);
        all |= hands[seat];
        cards += hands[seat].size();
      }
      REQUIRE((all == rules.deck() && cards == kCards && hands[0].contains(rules.starting_card())));
    }
  }
}

TEST_CASE("a card lies as many seats after the starting card as a shuffled deck would put it") {
  constexpr int kDeals = 40'000;
  const Rules rules{.players = GENERATE(3, 4, 5, 7)};
  std::array<double, kMostPlayers> chance{};
  for (int start = 0; start < kCards; ++start) {
    for (int place = 0; place < kCards; ++place) {
      const int seats_after = (place + rules.players - start % rules.players) % rules.players;
      if (place != start) chance[seats_after] += 1.0 / (kCards * (kCards - 1));
    }
  }
  std::array<std::array<int, 64>, kMostPlayers> held{};
  for (std::uint64_t game = 0; game < kDeals; ++game) {
    const Hands hands = deal(rules, game_key(6, game));
    for (int seat = 0; seat < rules.players; ++seat) {
      for (const Card card : hands[seat]) ++held[seat][card.index()];
    }
  }
  for (int seat = 0; seat < rules.players; ++seat) {
    const double expected = kDeals * chance[seat];
    for (const Card card : rules.deck() - rules.starting_card()) {
      REQUIRE(std::abs(held[seat][card.index()] - expected) <
              4.5 * std::sqrt(expected * (1 - chance[seat])));
    }
  }
}

TEST_CASE("the scalar engine's games obey the rules, and lanes plays as it is described") {
  const Strategy random;
  for (const Rules rules : every_variant()) {
    const Strategy contestant = lanes(rules);
    Lineup lineup(rules.players, &random);
    lineup[0] = &contestant;
    ScalarEngine engine(rules, 7);
    for (std::uint64_t game = 0; game < 30; ++game) {
      engine.play_one(lineup, game);
      REQUIRE(obeys_the_rules(rules, deal(rules, game_key(7, game)), engine.history()));
    }
  }
}

TEST_CASE("a seat keeps a strategy's player, and never lends it to another at the same address") {
  ScalarEngine engine({}, 1);
  Strategy strategy;
  const Lineup lineup(4, &strategy);
  std::array<int, 3> players_made{};
  for (int& made : players_made) {
    // Freeing the last one first lets the heap give its address out again too.
    strategy = {};
    strategy = counted(made);
    engine.play_one(lineup, 0);
    engine.play_one(lineup, 1);
    CHECK(made == 4);
  }
  const Strategy copy = strategy;
  engine.play_one(Lineup(4, &copy), 2);
  CHECK(players_made.back() == 4);
}

TEST_CASE("every vector target ends every game as the scalar engine does") {
  constexpr std::uint64_t kSeed = 0xFEDC'BA98'7654'3210;
  std::uint64_t draws = 0;
  for (const Rules rules : every_variant()) {
    const auto arbitrary = [](Card, CardSet held) {
      return static_cast<int>(SplitMix64::mix(held.bits()) % 255) - 127;
    };
    const std::array<Strategy, 7> strategies = {
        {{}, {}, {}, first(rules), farthest(rules), lanes(rules), ranked_by(rules, arbitrary)}};
    Lineup lineup(rules.players);
    for (const Strategy*& seat : lineup) seat = &strategies[SplitMix64::word(1, ++draws) % 7];
    const Games games{SplitMix64::word(2, draws), 131 + draws % 64, 1 + draws % 5};

    const unsigned seats_with_pips = draws % 256;
    Outcomes expected{.seats_with_pips = seats_with_pips};
    ScalarEngine(rules, kSeed).play(lineup, games, expected);
    for (const std::string& target : vector_targets()) {
      use_vector_target(target);
      Outcomes outcomes{.seats_with_pips = seats_with_pips};
      VectorEngine(rules, kSeed).play(lineup, games, outcomes);
      CAPTURE(target, rules.players, rules.opening, rules.ace_high, rules.pass_limit);
      REQUIRE(outcomes == expected);
    }
  }
  use_vector_target(vector_targets().front());
}

TEST_CASE("lineups that share their deals end each game as they do alone") {
  std::uint64_t draws = 0;
  for (const Rules rules : every_variant()) {
    if (++draws % 5 != 0) continue;
    const std::array<Strategy, 3> strategies = {{{}, lanes(rules), farthest(rules)}};
    std::vector<Lineup> lineups(4, Lineup(rules.players));
    for (std::size_t i = 0; i < lineups.size(); ++i) {
      for (int seat = 0; seat < rules.players; ++seat) {
        lineups[i][seat] = &strategies[SplitMix64::word(draws, 8 * i + seat) % 3];
      }
    }
    const Games games{draws, 150, 3};
    std::vector<Outcomes> shared(lineups.size(), {.seats_with_pips = 1});
    VectorEngine(rules, 5).play_each(lineups, games, shared);
    for (std::size_t i = 0; i < lineups.size(); ++i) {
      Outcomes alone{.seats_with_pips = 1};
      ScalarEngine(rules, 5).play(lineups[i], games, alone);
      CAPTURE(rules.players, rules.opening, rules.ace_high, rules.pass_limit, i);
      REQUIRE(shared[i] == alone);
    }
  }
}

TEST_CASE("a seat's luck stays right in a game of more rounds than its words are kept for") {
  const Rules rules{.players = 2, .free_passes = kMostFreePasses};
  const Strategy uniform;
  const Strategy staller = chosen_by([](const Position& position) {
    return position.may_pass ? Move() : Move(position.playable.first());
  });
  const Lineup lineup{&uniform, &staller};
  Outcomes expected;
  Outcomes outcomes;
  ScalarEngine(rules, 1).play(lineup, {0, 600}, expected);
  VectorEngine(rules, 1).play(lineup, {0, 600}, outcomes);
  CHECK(outcomes == expected);
  // Sixteen words last for 48 rounds.
  CHECK(std::ranges::max(expected.passes[0]) + 26 > 50);
}

TEST_CASE("pips are the sum of the values") {
  for (std::uint64_t draw = 0; draw < 100; ++draw) {
    const CardSet cards = CardSet(SplitMix64::word(3, draw)) & CardSet::values(1, kHighAce);
    int sum = 0;
    for (const Card card : cards) sum += card.value();
    REQUIRE(pips_of(cards) == sum);
  }
}

TEST_CASE("cards are read in every spelling") {
  for (const char* const text : {"7H", "h7", "7♥", "7♥\uFE0F", "♡7", " 7 h "}) {
    CHECK(parse_card(text) == Card(Suit::kHearts, 7));
  }
  CHECK(to_string(CardSet(parse_card("Tc")) | parse_card("D13") | parse_card("1S")) == "10C KD AS");
  CHECK(parse_card("AS", {.ace_high = true}).value() == kHighAce);
  for (const char* const text : {"", "7", "H", "14C", "0S", "7X", "7HH"}) {
    CHECK_THROWS_WITH(parse_card(text), mentions("is not a card"));
  }
}

}  // namespace playout::sevens
