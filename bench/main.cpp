#include <benchmark/benchmark.h>

#include "experiments/driver/driver.hpp"

int main(int argc, char** argv) {
  // As in the program, a benchmark may ask for more threads than there are cores.
  const playout::ThreadLimit threads(playout::kMostThreads);
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
