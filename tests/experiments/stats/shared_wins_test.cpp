#include "experiments/stats/shared_wins.hpp"

#include <bit>
#include <random>

#include "tests/catch.hpp"

namespace playout {
namespace {

/// A bit for each deal that each player won.
struct WonDeals {
  std::vector<std::uint64_t> won;

  static std::uint64_t games() { return 64; }
  std::uint64_t wins(std::size_t player) const { return std::popcount(won[player]); }
};

TEST_CASE("shared wins fill their own places, and give the deals that only one of two won") {
  const SharedWins shared{.start = 3, .players = 5, .has_own_wins = GENERATE(false, true)};
  CHECK(shared.end() == (shared.has_own_wins ? 3 + 15 : 3 + 10));
  std::mt19937_64 random(1);
  const WonDeals deals{{random(), random(), random(), random(), random()}};
  std::vector<std::uint64_t> counts(shared.end());
  shared.add(counts, [&](std::size_t a, std::size_t b) {
    return std::popcount(deals.won[a] & deals.won[b]);
  });
  CHECK(std::ranges::count(counts, 0) == 3);
  for (std::size_t a = 0; a < 5; ++a) {
    for (std::size_t b = 0; b < 5; ++b) {
      if (a == b) continue;
      const PairedWins pair = shared.pair(counts, deals, a, b);
      CHECK(std::cmp_equal(pair.only_first, std::popcount(deals.won[a] & ~deals.won[b])));
      CHECK(std::cmp_equal(pair.only_second, std::popcount(deals.won[b] & ~deals.won[a])));
    }
  }
}

}  // namespace
}  // namespace playout
