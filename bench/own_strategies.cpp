// Games a second of users' own strategies, in each of their forms. Each must win exactly as many
// games as its twin, which is the same strategy in another form.
#include <benchmark/benchmark.h>
#include <sched.h>

#include "bench/with_avx2.hpp"
#include "experiments/driver/driver.hpp"
#include "experiments/process/python.hpp"
#include "experiments/sevens/game.hpp"

namespace playout {
namespace {

/// Counted at the start, since oneTBB remembers its first answer.
const int cores = usable_cores();

struct Case {
  /// Relative to tests/data/strategies.
  std::string file;
  std::string twin;
  std::uint64_t games;
  bool has_processes = false;
  int threads = 1;
};

/// While it lives, this thread and the processes that it starts share one core.
class OneCore {
 public:
  OneCore() {
    cpu_set_t one{};
    sched_getaffinity(0, sizeof all_, &all_);
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
  }
  OneCore(const OneCore&) = delete;
  OneCore& operator=(const OneCore&) = delete;
  ~OneCore() { sched_setaffinity(0, sizeof all_, &all_); }

 private:
  cpu_set_t all_{};
};

std::uint64_t wins_of(const sevens::Strategy& strategy, const Case& given) {
  const Trial trial{std::make_shared<SevensGame>(StrategyMaker(), 1),
                    {strategy},
                    std::vector<AnyStrategy>(3, sevens::Strategy())};
  std::uint64_t wins = 0;
  with_threads(given.threads, [&] {
    wins = trial.scores(Driver().run(trial_work(trial, given.games)).back().tally).of(0).sole_wins;
  });
  return wins;
}

/// The time leaves out compiling, tabulating and starting a scorer's processes. It includes
/// starting the processes of a `human_turn` entry.
void play(benchmark::State& state, const Case& given) {
  std::optional<OneCore> one_core;
  if (given.threads == 1 && given.has_processes) one_core.emplace();
  PythonFinder pythons({});
  StrategyMaker maker{.options = {.find_python = [&] { return pythons.find("numpy", "").path; }}};
  const auto make = [&](const std::string& name) {
    return maker.make(sevens_names().parse(name, {PLAYOUT_SOURCE_DIR "/tests/data/strategies"}));
  };
  const sevens::Strategy strategy = make(given.file);
  wins_of(strategy, {.games = 4});

  const std::uint64_t expected = wins_of(make(given.twin), given);
  for ([[maybe_unused]] auto iteration : state) {
    if (wins_of(strategy, given) != expected) state.SkipWithError("it did not play as its twin");
  }
  state.SetItemsProcessed(state.iterations() * given.games);
}

benchmark::internal::Benchmark* add(const std::string& name, const Case& given) {
  return benchmark::RegisterBenchmark(name.c_str(), play, given)
      ->UseRealTime()
      ->Unit(benchmark::kMillisecond);
}

void add_avx2(const std::string& name, const Case& given) {
  add_with_avx2(name, [given](benchmark::State& state) { play(state, given); });
}

[[maybe_unused]] const bool registered = [] {
  add("sevens/own/rank/lanes", {"lanes_rank.py", "lanes", 4'000'000});
  add("sevens/own/rank/many_scores", {"many_scores.py", "many_scores.cpp", 2'000'000});
  add("sevens/own/cpp/first", {"first.cpp", "first", 1'000'000});
  add("sevens/own/cpp/lanes", {"lanes.cpp", "lanes", 1'000'000});
  add("sevens/own/numpy/first", {"first_batch.py", "first", 262'144, true});
  add("sevens/own/numpy/lanes", {"lanes_batch.py", "lanes", 65'536, true});
  const std::string examples = PLAYOUT_SOURCE_DIR "/configs/strategies/";
  add_avx2("sevens/own/rank/lanes", {"lanes_rank.py", "lanes", 2'000'000});
  add_avx2("sevens/own/rank/many_scores", {"many_scores.py", "many_scores.cpp", 2'000'000});
  add_avx2("sevens/own/cpp/blocker", {examples + "blocker.cpp", "blocker_rank.py", 1'000'000});
  add_avx2("sevens/own/numpy/mobile", {examples + "mobile.py", "mobile_rank.py", 65'536, true});
  // This scorer does no work, so the difference from `mobile` is the time of the user's own code.
  add_avx2("sevens/own/numpy/first", {"first_batch.py", "first", 65'536, true});
  add("bots/python/one_core", {"first_entry.py", "first", 10'000, true})->Repetitions(5);
  add("bots/python/all_cores", {"first_entry.py", "first", 10'000ULL * cores, true, cores})
      ->Repetitions(5);
  return true;
}();

}  // namespace
}  // namespace playout
