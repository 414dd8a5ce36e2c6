// The fixed baseline for Sevens speed: a competent scalar bitboard simulator on one thread, with
// four random players under contest rules. Speeds are quoted as ratios to it, from the same run,
// so it must never be tuned.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include <benchmark/benchmark.h>

namespace {

using Cards = std::uint64_t;  // 16 bits a suit, ace in the lowest
constexpr Cards kSevens = 0x0040'0040'0040'0040;
constexpr Cards kTwoOfClubs = 2;

struct SplitMix {
  std::uint64_t state;
  unsigned below(unsigned n) {
    std::uint64_t z = state += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return static_cast<unsigned>(((z >> 32) * n) >> 32);
  }
};

int play(std::array<Cards, 52>& deck, SplitMix& random) {
  std::array<Cards, 4> hands{};
  for (unsigned i = 0; i < 52; ++i) {
    std::swap(deck[i], deck[i + random.below(52 - i)]);
    hands[i % 4] |= deck[i];
  }
  // NOLINTBEGIN(modernize-use-ranges): the baseline is fixed
  while ((hands[0] & kTwoOfClubs) == 0) std::rotate(hands.begin(), hands.begin() + 1, hands.end());
  // NOLINTEND(modernize-use-ranges)

  Cards table = 0;
  for (int seat = 0;; seat = (seat + 1) % 4) {
    Cards moves = hands[seat] & (kSevens | table << 1 | table >> 1);
    if (moves == 0) continue;
    for (unsigned skip = random.below(std::popcount(moves)); skip > 0; --skip) moves &= moves - 1;
    const Cards card = moves & -moves;
    table |= card;
    hands[seat] ^= card;
    if (hands[seat] == 0) return seat;
  }
}

void yardstick(benchmark::State& state) {
  constexpr int kGames = 200'000;
  std::array<Cards, 52> deck{};
  for (int i = 0; i < 52; ++i) deck[i] = Cards{1} << (i / 13 * 16 + i % 13);
  SplitMix random{1};
  std::array<double, 4> wins{};
  for ([[maybe_unused]] auto iteration : state) {
    for (int game = 0; game < kGames; ++game) ++wins[play(deck, random)];
  }
  benchmark::DoNotOptimize(wins);
  state.SetItemsProcessed(state.iterations() * kGames);
}
BENCHMARK(yardstick)->UseRealTime()->Unit(benchmark::kMillisecond);

}  // namespace
