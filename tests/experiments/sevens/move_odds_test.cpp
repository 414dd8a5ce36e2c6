#include "experiments/sevens/move_odds.hpp"

#include <numeric>

#include "sim/sevens/scalar_engine.hpp"
#include "sim/sevens/strategies/lanes.hpp"
#include "sim/sevens/strategies/learned.hpp"
#include "sim/sevens/strategies/search.hpp"
#include "tests/catch.hpp"

namespace playout {
namespace {

/// One of seed 1's games among `lanes`, after 32 turns.
struct LatePosition {
  explicit LatePosition(int number) {
    sevens::ScalarEngine engine(rules, 1);
    engine.play_one(sevens::Lineup(4, others.data()), number);
    moves.assign(engine.history().begin(), engine.history().begin() + 32);
    sevens::Game game(rules, deal(rules, game_key(1, number)));
    for (const sevens::Move move : moves) move ? game.play(*move) : game.pass();
    view = view_of(game, moves);
  }

  sevens::Rules rules;
  std::vector<sevens::Strategy> others = {sevens::lanes(rules)};
  sevens::Strategy base = sevens::learned(rules);
  std::vector<sevens::Move> moves;
  sevens::View view;
};

TEST_CASE("a move's standard error is the spread of its estimates over fresh chains", "[slow]") {
  const LatePosition late(4);
  MoveOdds odds(late.view, *late.base.ranking(), model_of(late.others), 1, 0);
  odds.measure_correlation();
  constexpr int kRepeats = 100;
  Sample rates{kRepeats};
  Tally total;
  for (int round = 0; round < kRepeats; ++round) {
    Tally tally;
    odds.count(round, round + 1, tally);
    total += tally;
    rates.sum += odds.score(tally, 0).objective.mean();
    rates.squares += std::pow(odds.score(tally, 0).objective.mean(), 2);
  }
  const double spread = Scale().estimate(rates).std_error;
  CHECK(Scale().estimate(odds.score(total, 0).objective).std_error == Approx(spread).epsilon(0.3));
  // Independent samples would give far less.
  CHECK(Scale().estimate(odds.scores(total).of(0).objective).std_error < spread / 2);
}

TEST_CASE("a chain's first deals give the same chance as its last", "[slow]") {
  const LatePosition late(5);
  const sevens::Rollouts rollouts(late.view, model_of(late.others));
  std::vector moves = candidates_in(late.view, *late.base.ranking());
  constexpr int kRepeats = 100;
  constexpr int kDeals = 32;
  double lead = 0;
  for (int round = 0; round < kRepeats; ++round) {
    rollouts.play(game_key(1, round), sevens::kMostSamples, moves);
    const auto& scores = moves.front().scores;
    lead += std::accumulate(scores.end() - kDeals, scores.end(), 0) -
            std::accumulate(scores.begin(), scores.begin() + kDeals, 0);
  }
  // With no burn-in it is 0.16.
  CHECK(std::abs(lead / (kRepeats * kDeals)) < 0.05);
}

}  // namespace
}  // namespace playout
