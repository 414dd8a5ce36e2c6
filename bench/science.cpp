// The science scorer, and files of hands from end to end.
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>

#include <benchmark/benchmark.h>
#include <fmt/core.h>
#include <malloc.h>
#include <unistd.h>

#include "experiments/run/run.hpp"
#include "experiments/studies.hpp"
#include "solvers/science/score.hpp"

namespace playout {
namespace {

void science_solve(benchmark::State& state) {
  science::Hand hand{.symbols = {2, 1, 1}, .jokers = static_cast<int>(state.range(0))};
  // Both numbers of jokers that are timed do best as tablets.
  const int expected = science::points(hand.symbols.with(science::Symbol::kTablet, hand.jokers));
  for ([[maybe_unused]] auto _ : state) {
    benchmark::DoNotOptimize(hand);
    if (solve(hand).score != expected) state.SkipWithError("wrong score");
  }
}
BENCHMARK(science_solve)->Arg(1)->Arg(science::kMostCards);

/// The most memory that this process has held since the last call, on Linux.
double take_peak_megabytes() {
  std::ifstream status("/proc/self/status");
  double kilobytes = 0;
  for (std::string word; status >> word;) {
    if (word == "VmHWM:") status >> kilobytes;
  }
  std::ofstream("/proc/self/clear_refs") << "5";
  return kilobytes / 1024;
}

/// Whether `path` has a row for each hand of science_file(), in order, with its score.
bool holds_scores(const std::filesystem::path& path, std::int64_t rows) {
  std::ifstream file(path);
  std::string line;
  std::getline(file, line);
  std::int64_t row = 0;
  for (; std::getline(file, line); ++row) {
    const char* const scored = row % 2 == 0 ? "2,1,0,1,13," : "1,1,2,2,26,";
    if (!line.starts_with(fmt::format("{},{}", row, scored))) return false;
  }
  return row == rows;
}

void science_file(benchmark::State& state) {
  const std::int64_t rows = state.range(0);
  const auto folder = std::filesystem::temp_directory_path() / fmt::format("playout-{}", getpid());
  create_directory(folder);
  std::ofstream hands(folder / "hands.csv");
  hands << "id,tablets,gears,compasses,jokers\n";
  for (std::int64_t row = 0; row < rows; ++row) {
    hands << row << (row % 2 == 0 ? ",2,1,0,1\n" : ",1,1,2,2\n");
  }
  hands.close();

  // Other benchmarks have left memory with this process, so only the growth is this one's.
  malloc_trim(0);
  take_peak_megabytes();
  const double before = take_peak_megabytes();
  for ([[maybe_unused]] auto _ : state) {
    run({.studies = {{.entries = {{"kind", {"science.score"}}, {"input", {folder / "hands.csv"}}}}},
         .options = {.out = folder / "out", .force = true}},
        built_in_catalog(), {});
  }
  state.counters["added_MB"] = take_peak_megabytes() - before;
  state.SetItemsProcessed(state.iterations() * rows);
  if (!holds_scores(folder / "out/score/scores.csv", rows)) state.SkipWithError("wrong scores");
  remove_all(folder);
}
BENCHMARK(science_file)
    ->Arg(1'000'000)
    ->Arg(10'000'000)
    ->Iterations(1)
    ->Repetitions(5)
    ->UseRealTime()
    ->Unit(benchmark::kSecond);

}  // namespace
}  // namespace playout
