// The permutation iterator beside its rivals. Items are distinct permutations.
#include <string>

#include <benchmark/benchmark.h>

#include "experiments/driver/driver.hpp"
#include "experiments/permutations/walks.hpp"

namespace playout {
namespace {

using Walk = WalkDigest (*)(const std::string&);

void time_walk(benchmark::State& state, Walk walk, const std::string& word, int threads) {
  const WalkDigest expected = walk_with_next_permutation(word);
  with_threads(threads, [&] {
    for ([[maybe_unused]] auto _ : state) {
      if (walk(word) != expected) state.SkipWithError("wrong permutations");
    }
  });
  state.SetItemsProcessed(state.iterations() * expected.permutations);
}

void add(const std::string& method, Walk walk, const std::string& word, int threads = 1) {
  const std::string name = "permutations/" + word + "/" + method;
  benchmark::RegisterBenchmark(name.c_str(), time_walk, walk, word, threads)
      ->UseRealTime()
      ->Unit(benchmark::kMicrosecond);
}

[[maybe_unused]] const bool registered = [] {
  for (const std::string word : {"KKKWWBBGGOO", "KKKWWWBBBGG", "ABCDEFGHIJ", "AAAAAAAAAABBBBBBBBBB",
                                 "AAAAAAAAAAAAAAAAAAAAAAAAAAAABCD"}) {
    add("next_permutation", walk_with_next_permutation, word);
    add("iterator", walk_with_iterator, word);
    if (word.size() <= 11) add("filter", walk_and_filter, word);
  }
  for (const int threads : {1, 2, 4}) {
    add("parallel/threads:" + std::to_string(threads), walk_in_parallel, "KKKWWWBBBGGOO", threads);
  }
  return true;
}();

}  // namespace
}  // namespace playout
