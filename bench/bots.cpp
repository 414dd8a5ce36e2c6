// Games a second of a trivial Python entry, from the start of its processes to their end.
#include <filesystem>
#include <fstream>

#include <benchmark/benchmark.h>
#include <sched.h>
#include <unistd.h>

#include "experiments/driver/driver.hpp"
#include "experiments/sevens/strategy_options.hpp"
#include "experiments/sevens/trial/trial.hpp"

namespace playout {
namespace {

constexpr std::uint64_t kGamesPerThread = 10'000;

std::uint64_t wins_of(const sevens::Strategy& strategy, int threads) {
  const Trial trial{.contestants = {strategy}, .opponents = std::vector<sevens::Strategy>(3)};
  std::uint64_t wins = 0;
  with_threads(threads, [&] {
    const Work work = trial_work(trial, kGamesPerThread * threads);
    wins = TrialScore(trial, Driver().run(work).back()).wins(0);
  });
  return wins;
}

void python_entry(benchmark::State& state, int threads) {
  const std::filesystem::path entry = std::filesystem::temp_directory_path() /
                                      ("playout_bench_" + std::to_string(getpid()) + ".py");
  std::ofstream(entry) << "def human_turn(pgs):\n    return pgs['playable_cards'][0]\n";
  Python python = PythonFinder({}).find("numpy", "");
  const auto strategy = [&](const std::string& name) {
    return make_strategy(parse_strategy_name(name, {}), {},
                         {.find_python = [&] { return python; }});
  };

  const std::uint64_t expected = wins_of(strategy("first"), threads);
  for ([[maybe_unused]] auto iteration : state) {
    if (wins_of(strategy(entry), threads) != expected)
      state.SkipWithError("it did not play as first does");
  }
  std::filesystem::remove(entry);
  state.SetItemsProcessed(state.iterations() * kGamesPerThread * threads);
}

/// The engine and the entry's processes, which inherit the limit, all share one core.
void python_on_one_core(benchmark::State& state) {
  cpu_set_t all;
  cpu_set_t one{};
  sched_getaffinity(0, sizeof all, &all);
  CPU_SET(sched_getcpu(), &one);
  sched_setaffinity(0, sizeof one, &one);
  python_entry(state, 1);
  sched_setaffinity(0, sizeof all, &all);
}

/// Counted at the start, since oneTBB remembers its first answer.
const int cores = usable_cores();

void python_on_all_cores(benchmark::State& state) { python_entry(state, cores); }

BENCHMARK(python_on_one_core)
    ->Name("bots/python/one_core")
    ->Repetitions(5)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(python_on_all_cores)
    ->Name("bots/python/all_cores")
    ->Repetitions(5)
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace playout
