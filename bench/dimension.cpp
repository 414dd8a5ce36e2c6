// Dimension's two scorers, its solver and its sweep.
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <random>
#include <vector>

#include <benchmark/benchmark.h>

#include "experiments/run/run.hpp"
#include "experiments/studies.hpp"
#include "experiments/table/text_sink.hpp"
#include "solvers/dimension/bounds.hpp"
#include "solvers/dimension/count.hpp"
#include "solvers/dimension/notation.hpp"
#include "solvers/dimension/solve.hpp"

namespace playout::dimension {
namespace {

std::vector<Deal> random_deals(std::size_t count) {
  std::mt19937_64 random(1);
  std::vector<Deal> deals(count);
  for (Deal& deal : deals) {
    CardSet cards;
    while (cards.size() < 6) cards |= CardSet::only(static_cast<int>(random() % kDeckSize));
    deal = cards.deal();
  }
  return deals;
}

/// Items are boards.
void dimension_full_scorer(benchmark::State& state) {
  const Deal deal = parse_deal("G|G,B|K,O|W,WxK,BxB,GxK");
  Board board = parse_board("OKBGGWBKBOK");
  for ([[maybe_unused]] auto _ : state) {
    benchmark::DoNotOptimize(board);
    if (score(board, deal) != Score{11, true}) state.SkipWithError("wrong score");
  }
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK(dimension_full_scorer);

/// Items are mixes.
void dimension_approximate_scorer(benchmark::State& state) {
  const Bounds bounds(parse_deal("W,OB,K>B,G|G,GxG,BxB"), Rules::kClassic);
  Mix mix{{3, 2, 2, 2, 2}};
  for ([[maybe_unused]] auto _ : state) {
    benchmark::DoNotOptimize(mix);
    const int misses = bounds.count_misses(mix) + bounds.placement_misses(mix);
    if (misses != 2) state.SkipWithError("wrong bound");
  }
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK(dimension_approximate_scorer);

/// One pass over random six-card deals. The unpruned search takes the first of the same deals.
void dimension_solve(benchmark::State& state, Solution (*solver)(const Deal&, Rules)) {
  const std::vector<Deal> deals = random_deals(state.range(0));
  std::vector<Solution> solutions;
  std::chrono::duration<double, std::milli> total{};
  std::chrono::duration<double, std::milli> longest{};
  for ([[maybe_unused]] auto _ : state) {
    for (const Deal& deal : deals) {
      const auto start = std::chrono::steady_clock::now();
      solutions.push_back(solver(deal, Rules::kClassic));
      const decltype(total) took = std::chrono::steady_clock::now() - start;
      total += took;
      longest = std::max(longest, took);
    }
  }
  for (std::size_t i = 0; i < deals.size(); ++i) {
    const Solution& found = solutions[i];
    if (score(found.board, deals[i]) != found.score || found != solve(deals[i])) {
      state.SkipWithError("wrong solution");
    }
  }
  state.counters["mean_ms"] = total.count() / static_cast<double>(solutions.size());
  state.counters["worst_ms"] = longest.count();
  state.SetItemsProcessed(std::ssize(solutions));
}
BENCHMARK_CAPTURE(dimension_solve, pruned, solve)
    ->Arg(100)
    ->Arg(1000)
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(dimension_solve, unpruned, solve_unpruned)
    ->Arg(100)
    ->Iterations(1)
    ->Repetitions(3)
    ->Unit(benchmark::kMillisecond);

/// Both counts, as `--count` makes them.
void dimension_count(benchmark::State& state) {
  const std::vector<Deal> deals = random_deals(1000);
  std::chrono::duration<double, std::milli> total{};
  std::chrono::duration<double, std::milli> longest{};
  for ([[maybe_unused]] auto _ : state) {
    for (const Deal& deal : deals) {
      const auto start = std::chrono::steady_clock::now();
      const Score best = solve(deal).score;
      const std::uint64_t best_boards = count_best_boards(deal, best, Rules::kClassic);
      const std::uint64_t perfect_boards = count_perfect_boards(deal, Rules::kClassic);
      const decltype(total) took = std::chrono::steady_clock::now() - start;
      total += took;
      longest = std::max(longest, took);
      if (best_boards == 0 || (best.flag && perfect_boards < best_boards)) {
        state.SkipWithError("wrong count");
      }
    }
  }
  state.counters["mean_ms"] = total.count() / static_cast<double>(deals.size());
  state.counters["worst_ms"] = longest.count();
  state.SetItemsProcessed(std::ssize(deals));
}
BENCHMARK(dimension_count)->Iterations(1)->Unit(benchmark::kMillisecond);

/// The whole six-card study, from its options to its findings, on so many threads.
void dimension_sweep(benchmark::State& state) {
  const Entry kind{.key = "kind", .values = {"dimension.sweep"}};
  const Catalog catalog = built_in_catalog();
  for ([[maybe_unused]] auto _ : state) {
    TextSink sink;
    run({.studies = {{.entries = {kind}}}}, catalog,
        {.threads = static_cast<int>(state.range(0)), .sinks = {&sink}});
    const std::string text = sink.text();
    if (text.find("22,988,705") == std::string::npos || text.find("10.240") == std::string::npos) {
      state.SkipWithError("wrong distribution");
    }
  }
  state.SetItemsProcessed(state.iterations() * 50'063'860);
}
BENCHMARK(dimension_sweep)
    ->ArgName("threads")
    ->Arg(1)
    ->Arg(2)
    ->Iterations(1)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace playout::dimension
