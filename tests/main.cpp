#if PLAYOUT_CATCH_VERSION >= 3
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include <tbb/global_control.h>

// NOLINTNEXTLINE(bugprone-exception-escape): an exception that escapes fails the tests.
int main(int argc, char** argv) {
  // As in the program, a test may ask for more threads than there are cores.
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, 64);
  return Catch::Session().run(argc, argv);
}
