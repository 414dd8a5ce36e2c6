// Games a second through the driver and its tallies, as `sevens simulate` plays them.
#include <cmath>

#include <benchmark/benchmark.h>

#include "base/lists.hpp"
#include "experiments/driver/driver.hpp"
#include "experiments/sevens/game.hpp"
#include "sim/sevens/vector_engine.hpp"

namespace playout {
namespace {

struct Case {
  std::string strategy;
  /// The expected result, so that an engine that is fast but wrong can't pass.
  double win_rate;
  int threads = 1;
  /// A vector target, or "scalar".
  std::string target = sevens::vector_targets().front();
  sevens::Rules rules;
  /// Copies of the strategy, which meet the same deals.
  int contestants = 1;
};

void simulate(benchmark::State& state, const Case& given) {
  const bool is_scalar = given.target == "scalar";
  const std::uint64_t games = (is_scalar ? 100'000 : 4'000'000) * given.threads / given.contestants;
  Trial trial;
  trial.contestants.assign(
      given.contestants, StrategyMaker{given.rules}.make(sevens_names().parse(given.strategy, {})));
  trial.opponents.assign(given.rules.players - 1, sevens::Strategy());
  if (!is_scalar) sevens::use_vector_target(given.target);

  std::uint64_t seed = 1;
  std::uint64_t wins = 0;
  for ([[maybe_unused]] auto iteration : state) {
    trial.game = std::make_shared<SevensGame>(StrategyMaker{given.rules}, ++seed,
                                              is_scalar ? "scalar" : "auto");
    with_threads(given.threads, [&] {
      wins += trial.scores(Driver().run(trial_work(trial, games)).back().tally).of(0).sole_wins;
    });
  }
  sevens::use_vector_target(sevens::vector_targets().front());
  state.SetItemsProcessed(state.iterations() * games * given.contestants);
  const auto played = static_cast<double>(state.iterations() * games);
  if (std::abs(static_cast<double>(wins) / played - given.win_rate) >
      0.0002 + 2.5 / std::sqrt(played)) {
    state.SkipWithError("wrong win rate");
  }
}

void add(const std::string& name, const Case& given) {
  benchmark::RegisterBenchmark(("sevens/" + name).c_str(), simulate, given)
      ->UseRealTime()
      ->Unit(benchmark::kMillisecond);
}

[[maybe_unused]] const bool are_sevens_registered = [] {
  add("random", {"random", 0.25});
  add("lanes", {"lanes", 0.53211});
  add("learned", {"learned", 0.54342});
  add("learned/16_strategies", {.strategy = "learned", .win_rate = 0.54342, .contestants = 16});
  if (contains(sevens::vector_targets(), "AVX2") && sevens::vector_targets().front() != "AVX2") {
    add("learned/AVX2", {"learned", 0.54342, 1, "AVX2"});
    add("learned/16_strategies/AVX2", {"learned", 0.54342, 1, "AVX2", {}, 16});
  }
  constexpr sevens::Rules kShichinarabe{.opening = sevens::Opening::kLaid, .pass_limit = 3};
  add("random/shichinarabe", {.strategy = "random", .win_rate = 0.25, .rules = kShichinarabe});
  add("random/2_threads", {"random", 0.25, 2});
  add("random/2_players", {.strategy = "random", .win_rate = 0.5, .rules = {.players = 2}});
  add("random/8_players", {.strategy = "random", .win_rate = 0.125, .rules = {.players = 8}});
  for (const std::string& target : sevens::vector_targets()) {
    if (target != sevens::vector_targets().front())
      add("random/" + target, {"random", 0.25, 1, target});
  }
  add("random/scalar", {"random", 0.25, 1, "scalar"});
  return true;
}();

}  // namespace
}  // namespace playout
