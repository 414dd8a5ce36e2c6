#include <algorithm>
#include <cmath>

#include "base/input_error.hpp"
#include "sim/sevens/lookahead/planning.hpp"
#include "sim/sevens/lookahead/reported_position.hpp"
#include "sim/sevens/notation.hpp"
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

/// The mean score of `seat` by its ranking against random players, by trying every move.
double chance_of(Game game, int seat, const Ranking& ranking) {
  while (!game.is_over() && game.playable().empty()) game.pass();
  if (game.is_over()) return top_score(game.rules()) - game.rules().cost_of(game.hand(seat));
  CardSet cards = game.playable();
  if (game.seat() == seat) cards = ranking.best(cards, game.hand(seat));
  double sum = 0;
  for (const Card card : cards) {
    Game next = game;
    next.play(card);
    sum += chance_of(next, seat, ranking);
  }
  return sum / cards.size();
}

/// Bayes's rule, over every way to give the hidden cards to the others.
class BruteForce {
 public:
  BruteForce(const View& view, const Ranking& ranking)
      : view_(view), ranking_(ranking), moves_(candidates_in(view, ranking)), wins_(moves_.size()) {
    Hands hands;
    hands[view.seat] = view.hand;
    for (std::size_t turn = 0; turn < view.history.size(); ++turn) {
      if (view.history[turn])
        hands[static_cast<int>(turn % view.rules.players)] |= *view.history[turn];
    }
    give_out(view.rules.deck() - view.table - view.hand, hands);
  }

  double chance(std::size_t move) const { return wins_[move] / total_; }

 private:
  void give_out(CardSet hidden, const Hands& hands) {
    if (hidden.empty()) {
      add(hands);
      return;
    }
    for (int seat = 0; seat < view_.rules.players; ++seat) {
      if ((hands[seat] - view_.table).size() == view_.hand_sizes[seat]) continue;
      Hands more = hands;
      more[seat] |= hidden.first();
      give_out(hidden - hidden.first(), more);
    }
  }

  void add(const Hands& hands) {
    if (!hands[0].contains(view_.rules.starting_card())) return;
    Game game(view_.rules, hands);
    double likelihood = 1;
    for (const Move move : view_.history) {
      if (!move && !game.may_pass()) return;
      if (game.seat() != view_.seat && !game.playable().empty()) {
        likelihood *= move ? 1.0 / game.playable().size() : 0.02;
      }
      move ? game.play(*move) : game.pass();
    }
    total_ += likelihood;
    for (std::size_t i = 0; i < moves_.size(); ++i) {
      Game next = game;
      moves_[i].move ? next.play(*moves_[i].move) : next.pass();
      wins_[i] += likelihood * chance_of(next, view_.seat, ranking_);
    }
  }

  const View& view_;
  const Ranking& ranking_;
  std::vector<Candidate> moves_;
  std::vector<double> wins_;
  double total_ = 0;
};

TEST_CASE("roll-outs of an endgame win as often as Bayes's rule over every deal says") {
  constexpr int kRounds = 100;
  int open_questions = 0;
  for (int number = 0; number < 90; ++number) {
    const Rules rules{2 + number % 5, static_cast<Opening>(number % 3 + 2), number % 4 / 3,
                      number % 2 == 0};
    const Hands hands = deal(rules, game_key(5, number));
    const History history = play(rules, hands, {}, 0);
    std::span<const Move> moves = history;
    const auto hidden = [&] {
      const Game game = *replay(rules, hands, moves);
      return (rules.deck() - game.table() - game.hand(game.seat())).size();
    };
    do moves = moves.first(moves.size() - 1);
    while (hidden() < 7);
    if (hidden() > 8) continue;

    const View view = view_of(*replay(rules, hands, moves), moves);
    const Strategy strategy = learned(rules);
    const Rollouts rollouts(view);
    std::vector<Candidate> candidates = candidates_in(view, *strategy.ranking());
    std::vector<double> rates(candidates.size());
    for (int round = 0; round < kRounds; ++round) {
      rollouts.play(game_key(number, round), kMostSamples, candidates);
      for (std::size_t i = 0; i < rates.size(); ++i) rates[i] += candidates[i].total();
    }
    const BruteForce exact(view, *strategy.ranking());
    for (std::size_t i = 0; i < rates.size(); ++i) {
      constexpr double kSamples = kRounds * kMostSamples;
      const double variance = std::abs(exact.chance(i) * (1 - exact.chance(i))) / kSamples;
      CAPTURE(number, i);
      CHECK(std::abs(rates[i] / kSamples - exact.chance(i)) <= 4 * std::sqrt(variance) + 1e-9);
      open_questions += exact.chance(i) > 0.05 && exact.chance(i) < 0.95 ? 1 : 0;
    }
  }
  CHECK(open_questions > 30);
}

TEST_CASE("with nothing hidden, roll-outs score as trying every move does, under every rule") {
  constexpr int kRounds = 20;
  int seed = 0;
  int open_questions = 0;
  for (Rules rules : every_variant()) {
    rules.players = 2;
    const Hands hands = deal(rules, game_key(8, ++seed));
    const History history = play(rules, hands, {}, 0);
    if (history.size() < 44) continue;
    const auto moves = std::span(history).first(history.size() - 7);
    const Game game = *replay(rules, hands, moves);
    const Strategy strategy = learned(rules);
    const View view = view_of(game, moves);
    const Rollouts rollouts(view);
    std::vector<Candidate> first = {candidates_in(view, *strategy.ranking()).front()};
    double sum = 0;
    double squares = 0;
    for (int round = 0; round < kRounds; ++round) {
      rollouts.play(game_key(seed, round), kMostSamples, first);
      for (const double score : first[0].scores) {
        sum += score / (kRounds * kMostSamples);
        squares += score * score / (kRounds * kMostSamples);
      }
    }
    Game next = game;
    first[0].move ? next.play(*first[0].move) : next.pass();
    const double error = std::sqrt(std::abs(squares - sum * sum) / (kRounds * kMostSamples));
    CAPTURE(seed);
    CHECK(std::abs(sum - chance_of(next, view.seat, *strategy.ranking())) <= 5 * error + 1e-6);
    open_questions += rollouts.is_exact() || error < 1e-4 ? 0 : 1;
  }
  CHECK(open_questions > 3);
}

TEST_CASE("bit-sliced roll-outs win exactly the games that those with a byte for each game win") {
  // With two players there is one possible deal. Counting cards makes the roll-outs use bytes.
  int wins = 0;
  for (int number = 0; number < 12; ++number) {
    const Rules rules{2, static_cast<Opening>(number % 5), 0, number % 2 == 0};
    const Hands hands = deal(rules, game_key(3, number));
    const History history = play(rules, hands, {}, 0);
    const std::span moves = std::span(history).first(std::size_t{3} * number);
    View view = view_of(*replay(rules, hands, moves), moves);
    const Rollouts sliced(view);
    view.rules.objective = Objective::kCardsLeft;
    std::vector<Candidate> expected = candidates_in(view, *learned(rules).ranking());
    std::vector<Candidate> found = expected;
    const int samples = kSampleBlock * (1 + number % 8);
    Rollouts(view).play(number, samples, expected);
    for (Candidate& candidate : expected) {
      for (std::uint8_t& score : candidate.scores) score = score == top_score(view.rules) ? 1 : 0;
      wins += candidate.total();
    }
    for (const std::string& target : vector_targets()) {
      CAPTURE(number, target);
      use_vector_target(target);
      sliced.play(number, samples, found);
      CHECK(std::ranges::equal(found, expected, {}, &Candidate::scores, &Candidate::scores));
    }
    use_vector_target(vector_targets().front());
  }
  CHECK(wins > kMostSamples);
}

TEST_CASE("a candidate scores the same alone as after others, even in the longest games") {
  const Rules rules{.players = kMostPlayers, .free_passes = 1};
  const View view = view_of({rules, deal(rules, game_key(4, 0))}, {});
  std::vector<Candidate> together = candidates_in(view, *learned(rules).ranking());
  together.push_back(together.front());
  Rollouts(view).play(1, kMostSamples, together);
  CHECK(together.front().total() > 0);
  CHECK(together.back().scores == together.front().scores);
}

TEST_CASE("likely deals fit how lanes has played, and give up a model that explains nothing") {
  const Rules rules;
  const std::vector<Strategy> model = {lanes(rules)};
  const Strategy first = find_built_in("first").make(rules);
  for (const Strategy* const opponent : {model.data(), &first}) {
    int explained = 0;
    int taken_for_uniform = 0;
    std::vector<LikelyDeal> deals(20);
    for (int number = 0; number < 20; ++number) {
      ScalarEngine engine(rules, 3);
      engine.play_one(Lineup(4, opponent), number);
      const auto moves = std::span(engine.history()).first(32);
      const View view = view_of(*replay(rules, deal(rules, game_key(3, number)), moves), moves);
      LikelyDeals(view, model_of(model)).draw(number, 50, deals);
      for (const LikelyDeal& likely : deals) {
        CardSet hand = likely.hands[0];
        REQUIRE(hand.size() == view.hand_sizes[1]);
        for_each_turn(view, [&](int seat, Move move, CardSet) {
          if (seat == 1 && move) hand |= *move;
        });
        bool fits = true;
        for_each_turn(view, [&](int seat, Move move, CardSet table) {
          if (seat != 1) return;
          const CardSet playable = hand & rules.open_cards(table);
          REQUIRE(playable.empty() == !move);
          fits = fits && (!move || model[0].ranking()->best(playable, hand - table) == *move);
        });
        explained += fits ? 1 : 0;
        taken_for_uniform += static_cast<int>(likely.uniform_players & 1);
      }
    }
    CAPTURE(explained, taken_for_uniform);
    CHECK((opponent == &first ? taken_for_uniform > 200 : explained > 340));
  }
}

TEST_CASE("planning keeps the cards, and gains on fresh samples over a poor preference") {
  const Rules rules;
  const Strategy first = find_built_in("first").make(rules);
  int gain = 0;
  for (int number = 0; number < 10; ++number) {
    const View view = view_of({rules, deal(rules, game_key(9, number))}, {});
    const Rollouts rollouts(view);
    std::vector<Candidate> plans(2, candidates_in(view, *first.ranking()).front());
    improve_plans({&plans[1], 1}, rollouts, 1, 8);
    CHECK(std::ranges::is_permutation(plans[0].preference, plans[1].preference));
    rollouts.play(2, kMostSamples, plans);
    gain += plans[1].total() - plans[0].total();
  }
  CHECK(gain > kMostSamples);
}

TEST_CASE("search plays the same game on every vector target") {
  const Rules rules{.free_passes = 1};
  const Strategy strategy = search(rules, 8200, std::vector(GENERATE(0, 1), lanes(rules)));
  const Hands hands = deal(rules, game_key(1, 0));
  const History best = play(rules, hands, strategy, 1);
  for (const std::string& target : vector_targets()) {
    use_vector_target(target);
    CHECK(play(rules, hands, strategy, 1) == best);
  }
  use_vector_target(vector_targets().front());
}

TEST_CASE("a player's report of any real position gives the view that the game does") {
  int games = 0;
  for (Rules rules : every_variant()) {
    rules = with_free_passes(rules, ++games % 3);
    const Hands hands = deal(rules, game_key(7, games));
    const Strategy passer = find_built_in("search").make(rules, {{"samples", 64}});
    const History history = play(rules, hands, passer, 0);
    for (History moves; moves.size() < history.size(); moves.push_back(history[moves.size()])) {
      const View real = view_of(*replay(rules, hands, moves), moves);
      if (real.is_out(real.seat)) continue;
      ReportedPosition reported{rules, games % 2 == 0 ? real.hand : hands[real.seat], moves};
      if (rules.has_pass_limit()) reported.table = real.table;
      const bool are_even = kCards % rules.players == 0 && rules.moves_tell_table();
      for (int step = 1; step < rules.players && !are_even; ++step) {
        reported.hand_sizes.push_back(real.hand_sizes[(real.seat + step) % rules.players]);
      }
      const View told = view_from(reported);
      REQUIRE(std::tie(told.seat, told.hand, told.table, told.may_pass, told.free_passes_left) ==
              std::tie(real.seat, real.hand, real.table, real.may_pass, real.free_passes_left));
      REQUIRE(std::ranges::equal(told.hand_sizes.items, real.hand_sizes.items));
    }
  }
}

/// Why `view_from` refuses these moves, or nothing if it accepts them.
std::string refusal_of(Rules rules, const char* moves, const char* table = "") {
  try {
    view_from({rules, parse_cards("3C 6C 9C KC 2D 7D QD 4H 6H JH AS 5S 8S"), parse_moves(moves),
               parse_cards(table)});
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST_CASE("an impossible move is named in the same way under every variant") {
  const Rules laid{.opening = Opening::kLaid};
  CHECK(refusal_of(laid, "8H 10H") == "move 2, 10H by seat 2: 9H is not on the table");
  CHECK(refusal_of(laid, "pass 8H 9H 8C 8D") ==
        "move 1, pass by seat 1: 8D was in that hand and could be played");

  const Rules strict{.pass_limit = 0};
  CHECK(refusal_of(strict, "pass 7H 8H 9H") == "move 1, pass by you: it puts you out");
  // Seat 2 lays down the 9 of hearts, beyond a gap.
  CHECK(refusal_of(strict, "7H pass 10H", "9H") == "move 3, 10H by seat 3: 8H is not on the table");
}

TEST_CASE("a first seat that is out has put the starting card on the table") {
  const Rules rules{.pass_limit = 0};
  CHECK(refusal_of(rules, "pass", "2C 4C 5C 8C 10C JC QC 3D 4D 5D 6D 8D 9D").empty());
  CHECK(refusal_of(rules, "pass", "4C 5C 8C 10C JC QC 3D 4D 5D 6D 8D 9D 10D") ==
        "seat 1 held 2C and is out, so that card must be on the table");
}

}  // namespace
}  // namespace playout::sevens
