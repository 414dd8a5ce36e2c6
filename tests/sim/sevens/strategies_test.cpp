#include <algorithm>
#include <cmath>
#include <fstream>
#include <map>
#include <set>

#include "base/input_error.hpp"
#include "sim/sevens/notation.hpp"
#include "sim/sevens/scalar_engine.hpp"
#include "sim/sevens/strategies/built_in.hpp"
#include "sim/sevens/strategies/lanes.hpp"
#include "sim/sevens/strategies/learned.hpp"
#include "sim/sevens/strategies/search.hpp"
#include "sim/sevens/vector_engine.hpp"
#include "tests/catch.hpp"
#include "tests/sim/sevens/games.hpp"
#include "tests/sim/sevens/variants.hpp"

namespace playout::sevens {
namespace {

/// Reverses the order in which the others hold the cards that can't yet have changed a move.
Hands rearranged(Hands hands, const Game& game) {
  const Rules rules = game.rules();
  std::vector<std::pair<int, Card>> holdings;
  for (const Card card : rules.deck() - game.table() - rules.open_cards(game.table()) -
                             rules.starting_card() - game.hand(game.seat())) {
    int holder = 0;
    while (!hands[holder].contains(card)) ++holder;
    hands[holder] -= card;
    holdings.emplace_back(holder, card);
  }
  for (std::size_t i = 0; i < holdings.size(); ++i) {
    hands[holdings[i].first] |= holdings[holdings.size() - 1 - i].second;
  }
  return hands;
}

/// A position strategy whose move depends on everything that it is shown.
Move choose_by_hash(const Position& position) {
  std::uint64_t hash = position.luck ^ position.hand.bits() ^ position.table.bits() << 1;
  for (int seat = 0; seat < position.rules.players; ++seat) {
    hash = SplitMix64::word(hash ^ position.lacks[seat].bits(),
                            position.hand_sizes[seat] + kCards * position.passes[seat]);
  }
  const auto choice =
      static_cast<int>(hash % (position.playable.size() + (position.may_pass ? 1 : 0)));
  return choice < position.playable.size() ? Move(position.playable.nth(choice)) : std::nullopt;
}

TEST_CASE("every strategy, under every variant, moves legally and can't see hidden cards") {
  int games = 0;
  std::vector<BuiltIn> strategies = built_in_strategies();
  strategies.push_back(
      {"hash", "", [](Rules, const OptionValues&) { return chosen_by(choose_by_hash); }});
  strategies.push_back({"search against lanes", "", [](Rules rules, const OptionValues& values) {
                          return search(rules, values.at("samples"), {lanes(rules), {}});
                        }});
  for (const BuiltIn& built_in : strategies) {
    for (Rules rules : every_variant()) {
      for (const int passes : {0, 3}) {
        if (passes > 0 && rules.has_pass_limit()) continue;
        rules.free_passes = passes;
        const int seat = ++games % rules.players;
        // Only a large budget includes planning.
        const Strategy strategy = built_in.make(rules, {{"samples", games % 9 == 0 ? 8192 : 64}});
        CAPTURE(built_in.name, games);
        const Hands hands = deal(rules, game_key(2, games));
        const History history = play(rules, hands, strategy, seat);
        REQUIRE(replay(rules, hands, history).value().is_over());

        const std::size_t turn = seat + rules.players * (games % 5);
        if (turn >= history.size()) continue;
        const Game game = *replay(rules, hands, std::span(history).first(turn));
        const History other = play(rules, rearranged(hands, game), strategy, seat);
        REQUIRE(std::equal(history.begin(), history.begin() + turn + 1, other.begin()));
      }
    }
  }
}

/// The cards that the seat can't have held, tried one by one: with such a card alone in its hand,
/// it would have passed by choice more often than the rules allow.
CardSet lacks_by_trial(Rules rules, int seat, std::span<const Move> moves) {
  CardSet lacks;
  if (rules.has_pass_limit()) return lacks;
  for (const Card card : rules.deck()) {
    CardSet table = rules.first_table();
    int free_passes = 0;
    for (std::size_t turn = 0; turn < moves.size(); ++turn) {
      if (moves[turn]) {
        table |= *moves[turn];
      } else if (static_cast<int>(turn % rules.players) == seat) {
        free_passes += rules.open_cards(table).contains(card) ? 1 : 0;
      }
    }
    if (free_passes > rules.free_passes) lacks |= card;
  }
  return lacks;
}

void check_position(const Position& position, const Hands& hands, std::span<const Move> moves) {
  const Rules rules = position.rules;
  const Game game = *replay(rules, hands, moves);
  REQUIRE((position.seat == game.seat() && position.hand == game.hand(game.seat()) &&
           position.table == game.table() && position.playable == game.playable() &&
           position.may_pass == game.may_pass() &&
           position.free_passes_left == game.free_passes_left()));
  for (int seat = 0; seat < rules.players; ++seat) {
    REQUIRE((position.hand_sizes[seat] == game.cards_held(seat) &&
             position.passes[seat] == game.passes(seat)));
    REQUIRE(position.lacks[seat] == lacks_by_trial(rules, seat, moves));
    REQUIRE((position.lacks[seat] & hands[seat]).empty());
  }
}

TEST_CASE("a position strategy is shown the true position, and only when it has a choice") {
  int games = 0;
  std::array<int, 3> proofs_by_free_passes{};
  for (Rules rules : every_variant()) {
    rules = with_free_passes(rules, ++games % 3);
    const Hands hands = deal(rules, game_key(4, games));
    ScalarEngine engine(rules, 4);
    const Strategy strategy = chosen_by([&](const Position& position) {
      REQUIRE(position.playable.size() + (position.may_pass ? 1 : 0) > 1);
      check_position(position, hands, engine.history());
      proofs_by_free_passes[rules.free_passes] += position.lacks[0].size();
      return choose_by_hash(position);
    });
    engine.play_one(Lineup(rules.players, &strategy), games);
  }
  CHECK(std::ranges::min(proofs_by_free_passes) > 0);
}

/// Runs `check` on each instruction set of this machine.
void on_every_target(const auto& check) {
  for (const std::string& target : vector_targets()) {
    CAPTURE(target);
    use_vector_target(target);
    check();
  }
  use_vector_target(vector_targets().front());
}

/// All that a position holds, to compare and sort by.
std::vector<std::uint64_t> fields_of(const Position& position) {
  std::vector<std::uint64_t> fields = {position.luck, position.hand.bits(), position.table.bits(),
                                       position.playable.bits()};
  for (const int number : {position.seat, position.may_pass ? 1 : 0, position.free_passes_left})
    fields.push_back(number);
  for (int seat = 0; seat < position.rules.players; ++seat) {
    fields.push_back(position.hand_sizes[seat]);
    fields.push_back(position.passes[seat]);
    fields.push_back(position.lacks[seat].bits());
  }
  return fields;
}

TEST_CASE("the vector engine shows the scalar engine's positions, and no others, in any batch") {
  std::multiset<std::vector<std::uint64_t>> shown;
  const Strategy small = chosen_by([&](const Position& position) {
    shown.insert(fields_of(position));
    return choose_by_hash(position);
  });
  const Strategy large = chosen_in_batches({small.chooser().choose, Chooser::kLargestBatch});
  const Strategy uniform;
  int variant = 0;
  for (Rules rules : every_variant()) {
    rules = with_free_passes(rules, std::array{0, 1, 0, 3, kMostFreePasses}[++variant / 2 % 5]);
    const Strategy ranked = learned(rules);
    const std::array mix = {variant % 7 == 0 ? &large : &small, &uniform, &ranked, &small};
    Lineup lineup(rules.players, &small);
    for (int seat = 0; seat < rules.players && variant % 3 != 0; ++seat)
      lineup[(seat + variant) % rules.players] = mix[seat % 4];
    const Games games{.first = 5, .count = variant % 14 == 0 ? 300U : 19U, .stride = 3};
    CAPTURE(variant);

    Outcomes expected{.seats_with_pips = 0b101};
    ScalarEngine(rules, 6).play(lineup, games, expected);
    const auto expected_positions = std::exchange(shown, {});
    REQUIRE(expected_positions.size() > games.count / 2);
    on_every_target([&] {
      Outcomes found{.seats_with_pips = 0b101};
      VectorEngine(rules, 6).play(lineup, games, found);
      REQUIRE(found == expected);
      REQUIRE((std::exchange(shown, {}) == expected_positions));
    });
  }
}

TEST_CASE("a ranking with more ranks than a byte holds is followed exactly by both engines") {
  std::vector<std::uint16_t> ranks(Ranking::kPatterns);
  for (std::size_t i = 0; i < ranks.size(); ++i) ranks[i] = 1 + SplitMix64::word(7, i) % 3000;
  const Strategy ranked = ranked_by(std::make_shared<Ranking>(ranks));
  const Strategy restated = chosen_by([&](const Position& position) {
    const auto rank = [&](Card card) {
      return ranks[values_in(position.hand & outward_from(card), card.suit()) / 2];
    };
    Card best = position.playable.first();
    for (const Card card : position.playable) best = rank(card) > rank(best) ? card : best;
    return best;
  });
  const Strategy uniform;
  for (const bool ace_high : {false, true}) {
    const Rules rules{.players = 3, .ace_high = ace_high};
    Outcomes expected;
    Outcomes found;
    ScalarEngine(rules, 1).play({&restated, &uniform, &restated}, {0, 400}, expected);
    ScalarEngine(rules, 1).play({&ranked, &uniform, &ranked}, {0, 400}, found);
    CHECK(found == expected);
    on_every_target([&] {
      VectorEngine(rules, 1).play({&ranked, &uniform, &ranked}, {0, 400}, found);
      CHECK(found == expected);
    });
  }
}

TEST_CASE("one seat's hands are those of the scalar deal") {
  const Games games{.first = 2, .count = 70, .stride = 5};
  on_every_target([&] {
    for (const Rules rules : every_variant()) {
      std::vector<CardSet> expected(games.count);
      for (std::size_t i = 0; i < games.count; ++i)
        expected[i] = deal(rules, game_key(3, games[i]))[1];
      std::vector<CardSet> found;
      deal_hands(rules, 3, games, 1, found);
      REQUIRE((found == expected));
    }
  });
}

TEST_CASE("a position strategy that restates farthest plays the same games") {
  const Strategy restated = chosen_by([](const Position& position) {
    const auto distance = [](Card card) { return std::abs(card.value() - kSeven); };
    Card best = position.playable.first();
    for (const Card card : position.playable) best = distance(card) > distance(best) ? card : best;
    return best;
  });
  for (const Rules rules : every_variant()) {
    const Hands hands = deal(rules, game_key(3, rules.players));
    const Strategy ranked = find_built_in("farthest").make(rules);
    for (int seat = 0; seat < rules.players; ++seat) {
      REQUIRE(play(rules, hands, restated, seat) == play(rules, hands, ranked, seat));
    }
  }
}

TEST_CASE("a position's luck belongs to its game and turn, whichever turns were asked before") {
  ScalarEngine engine({}, 1);
  std::map<std::pair<std::uint64_t, std::size_t>, std::uint64_t> luck_by_turn;
  std::set<std::uint64_t> lucks;
  std::size_t asked = 0;
  for (std::uint64_t game = 0; game < 20; ++game) {
    for (const bool plays_first : {false, true}) {
      const Strategy strategy = chosen_by([&](const Position& position) {
        ++asked;
        lucks.insert(position.luck);
        const auto known = luck_by_turn.try_emplace({game, engine.history().size()}, position.luck);
        REQUIRE(known.first->second == position.luck);
        return plays_first ? position.playable.first() : position.playable.last();
      });
      engine.play_one(Lineup(4, &strategy), game);
    }
  }
  CHECK(lucks.size() == luck_by_turn.size());
  CHECK(asked > luck_by_turn.size());
}

TEST_CASE("a position strategy may pass only where the rules allow, and play only what it can") {
  const Hands hands = deal({}, game_key(1, 0));
  const Strategy passer = chosen_by([](const Position&) { return std::nullopt; });
  const Strategy cheat = chosen_by(
      [](const Position& position) { return (position.rules.deck() - position.hand).first(); });
  CHECK_THROWS_WITH(play({}, hands, passer, 0), mentions("illegal move"));
  CHECK_THROWS_WITH(play({}, hands, cheat, 0), mentions("illegal move"));

  const Strategy patient = chosen_by([](const Position& position) {
    return position.may_pass ? std::nullopt : Move(position.playable.first());
  });
  const Rules rules{.free_passes = 2};
  ScalarEngine engine(rules, 1);
  engine.play_one(Lineup(4, &patient), 0);
  CHECK(std::ranges::count(std::span(engine.history()).first(8), Move()) == 8);
}

TEST_CASE("each strategy is of one kind, and the vector engine takes three of them") {
  using enum Strategy::Kind;
  for (const auto& [strategy, kind] : {std::pair(Strategy(), kUniform),
                                       {learned({}), kRanking},
                                       {chosen_by(choose_by_hash), kPosition},
                                       {find_built_in("search").make({}), kPlayer}}) {
    CHECK(strategy.kind() == kind);
    CHECK((strategy.ranking() != nullptr) == (kind == kRanking));
    CHECK(VectorEngine::can_play(strategy) == (kind != kPlayer));
  }
}

TEST_CASE("the strategies that play by the learned weights have that file as their data") {
  std::ifstream file("sim/sevens/strategies/learned.policy");
  const std::string text(std::istreambuf_iterator<char>(file), {});
  for (const BuiltIn& built_in : built_in_strategies()) {
    const bool has_weights = built_in.name == "learned" || built_in.name == "search";
    CHECK(built_in.data == (has_weights ? to_string(parse_policy(text, "")) : ""));
  }
}

TEST_CASE("a policy's features name the cards beyond the one played") {
  const auto names = [](const std::string& hand, const std::string& card, Rules rules = {}) {
    Policy policy;
    for (const int feature : Policy::features(parse_card(card), parse_cards(hand, rules), rules)) {
      policy.weights[feature] = 99;
    }
    CHECK(parse_policy(to_string(policy), "") == policy);
    std::string text = to_string(policy);
    std::erase(text, ' ');
    return text;
  };
  CHECK_THAT(names("9H JH 3H", "9H"), mentions("\ncard.x..99\n"));
  CHECK_THAT(names("5C 3C QS", "5C"), mentions("\ncard.x..99\n"));
  CHECK_THAT(names("8D AD", "8D", {.ace_high = true}), mentions("\ncard....x99\n"));
  const std::string seven = names("4S 7S 8S QS", "7S");
  CHECK_THAT(seven, mentions("\nseven..x...99\n") && mentions("\nsevenx...x.99\n"));
  CHECK_THAT(seven, mentions("\nreach3599\n"));
}

TEST_CASE("lists of cards are read as people type them") {
  const CardSet cards = parse_cards("7H 10C AS KD");
  CHECK(parse_cards("h7,Tc; 1S\tD13") == cards);
  CHECK(parse_cards("['7♥️', '10 ♣', 'a s',\u00A0'd k']") == cards);
  CHECK(to_string(parse_moves("7♥, Pass - p 8 h")) == "7H pass pass pass 8H");
  CHECK_THROWS_WITH(parse_cards("7H h7"), mentions("7H is listed twice"));
  CHECK_THROWS_WITH(parse_moves("7H 8X"), mentions("move 2, \"8X\""));
}

TEST_CASE("a run stands for the cards from its first up to its last") {
  const CardSet cards = parse_cards("5H 6H 7H 8H 9H 7S 8S 9S 10S 7D");
  for (const char* runs : {"5H-9H 7S-10S 7D", "5-9h, s7-T, 7D-7D", "5♥ – 9♥ 7D 7 S..10 S"})
    CHECK(parse_cards(runs) == cards);
  for (const Rules rules : {Rules(), Rules{.ace_high = true}}) {
    CHECK(parse_cards("AC-3C QD-AD", rules) == parse_cards("AC 2C 3C QD KD AD", rules));
  }
  CHECK_THROWS_WITH(parse_cards("5H-9S"), mentions("two suits"));
  CHECK_THROWS_WITH(parse_cards("9H-5H"), mentions("lower card first"));
  CHECK_THROWS_WITH(parse_cards("5-9"), mentions("not a run"));
  CHECK_THROWS_WITH(parse_cards("5H-9H 7H"), mentions("7H is listed twice"));
  for (const char* broken : {"5H-", "-9H", "5H-7H-9H"}) CHECK_THROWS(parse_cards(broken));
}

}  // namespace
}  // namespace playout::sevens
