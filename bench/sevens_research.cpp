// The speed of search, and of the exact solver.
#include <cmath>

#include <benchmark/benchmark.h>

#include "bench/with_avx2.hpp"
#include "sim/sevens/notation.hpp"
#include "sim/sevens/scalar_engine.hpp"
#include "sim/sevens/strategies/built_in.hpp"
#include "solvers/sevens/exact.hpp"

namespace playout::sevens {
namespace {

void search_games(benchmark::State& state) {
  constexpr int kGames = 500;
  const Rules rules;
  const Strategy search = find_built_in("search").make(rules);
  const Strategy random;
  ScalarEngine engine(rules, 1);
  std::uint64_t games = 0;
  double wins = 0;
  for ([[maybe_unused]] auto iteration : state) {
    for (int i = 0; i < kGames; ++i, ++games) {
      const int seat = i % rules.players;
      Lineup lineup(rules.players, &random);
      lineup[seat] = &search;
      wins += engine.play_one(lineup, games).seat() == seat ? 1 : 0;
    }
  }
  state.SetItemsProcessed(static_cast<std::int64_t>(games));
  const auto played = static_cast<double>(games);
  if (std::abs(wins / played - 0.55) > 2 / std::sqrt(played)) state.SkipWithError("wrong win rate");
}
BENCHMARK(search_games)->Name("sevens/search")->UseRealTime()->Unit(benchmark::kMillisecond);
[[maybe_unused]] const bool registered_search = [] {
  add_with_avx2("sevens/search", &search_games);
  return true;
}();

void exact_deal(benchmark::State& state) {
  Hands hands;
  hands[0] = parse_cards("2C 4C 5C JC 2D 5D KD AH 10H QH AS 7S JS");
  hands[1] = parse_cards("AC 3C 8C 10C QC 10D JD 5H 7H JH 3S 4S 5S");
  hands[2] = parse_cards("9C KC AD 3D 4D 2H 3H 4H 6H 8H KH 8S QS");
  hands[3] = parse_cards("6C 7C 6D 7D 8D 9D QD 9H 2S 6S 9S 10S KS");
  ExactSolver solver;
  for ([[maybe_unused]] auto iteration : state) {
    const std::vector<Chance> chances = solver.solve({}, hands, std::vector<ExactPlayer>(4));
    if (chances[0].lines != 2'509'822'728'046) state.SkipWithError("wrong count of lines");
  }
}
BENCHMARK(exact_deal)->Name("sevens/exact")->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace playout::sevens
