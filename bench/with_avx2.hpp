#pragma once

#include <string>

#include <benchmark/benchmark.h>

#include "base/lists.hpp"
#include "sim/sevens/vector_target.hpp"

namespace playout {

/// Registers `NAME/AVX2`, which calls `run(state)` with AVX2 forced, if the processor has AVX2.
void add_with_avx2(const std::string& name, const auto& run) {
  if (!contains(sevens::vector_targets(), "AVX2")) return;
  const auto forced = [run](benchmark::State& state) {
    sevens::use_vector_target("AVX2");
    run(state);
    sevens::use_vector_target(sevens::vector_targets().front());
  };
  benchmark::RegisterBenchmark((name + "/AVX2").c_str(), forced)
      ->UseRealTime()
      ->Unit(benchmark::kMillisecond);
}

}  // namespace playout
