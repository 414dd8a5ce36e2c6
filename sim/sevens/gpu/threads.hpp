// The work of one thread in each of the two kernels. The first kernel plays the games, and the
// second counts the games that two contestants both won. This code also compiles for the CPU, where
// it is tested.
//
// A thread reports each count by calling `add(index, count)`. All the threads of a block make those
// calls together, with the same index, so that the GPU can add up a warp's counts before it stores
// them.
#pragma once

#include <cstdint>
#include <type_traits>

#include "sim/sevens/gpu/job.hpp"
#include "sim/sevens/gpu/register_game.hpp"

namespace playout::sevens::gpu {

inline constexpr unsigned kThreadsInBlock = 128;
/// A thread records its wins in one 32-bit word, with a bit for each game.
inline constexpr int kGamesInThread = 32;
inline constexpr int kWordsInThread = 64;

/// Pointers to a job's data, in the memory of the GPU or CPU that plays it.
struct Memory {
  /// The contestants' rankings, and then the opponents'. Null stands for the strategy `random`.
  const Ranking* const* rankings = nullptr;
  /// A word for each thread that plays, with a bit for each game that it won. The words are ordered
  /// by contestant, then seat, then thread.
  std::uint32_t* won = nullptr;
  /// The job's sums, which must start at zero.
  std::uint64_t* sums = nullptr;
};

/// A thread's place in a kernel's grid, or the size of that grid. A block lies along `x`.
struct Grid {
  unsigned x = 0;
  unsigned y = 0;
  unsigned z = 0;
};

/// The number of threads needed for `items` if a thread handles `each` of them, rounded up to whole
/// blocks.
PLAYOUT_ANYWHERE inline unsigned threads_for(std::uint64_t items, int each) {
  const std::uint64_t in_block = std::uint64_t{kThreadsInBlock} * each;
  return static_cast<unsigned>((items + in_block - 1) / in_block) * kThreadsInBlock;
}

/// `y` is the seat, and `z` the contestant, so the threads of a warp run the same strategies.
PLAYOUT_ANYWHERE inline Grid playing_grid(const Job& job) {
  return {threads_for(job.end - job.begin, kGamesInThread * job.rules.players),
          static_cast<unsigned>(job.rules.players), static_cast<unsigned>(job.contestants)};
}

/// The number of words in `Memory::won` for one contestant.
PLAYOUT_ANYWHERE inline std::uint64_t words_each(const Job& job) {
  return std::uint64_t{playing_grid(job).x} * job.rules.players;
}

/// `y` is the earlier contestant, and `z` the later one.
PLAYOUT_ANYWHERE inline Grid pairing_grid(const Job& job) {
  const auto contestants = static_cast<unsigned>(job.contestants);
  return {threads_for(words_each(job), kWordsInThread), contestants, contestants};
}

/// Plays up to 32 of the games in which one contestant has one particular seat.
template <int kPlayers, class Add>
PLAYOUT_ANYWHERE void play_games(const Job& job, const Memory& memory, Grid thread, Add add) {
  const auto own_seat = static_cast<int>(thread.y);
  const auto contestant = static_cast<int>(thread.z);
  typename RegisterGame<kPlayers>::Rankings rankings;
  PLAYOUT_UNROLL
  for (int seat = 0; seat < kPlayers; ++seat) {
    const int step = (seat + kPlayers - own_seat) % kPlayers;
    rankings[seat] = memory.rankings[step == 0 ? contestant : job.contestants + step - 1];
  }

  std::uint64_t next = job.begin + (own_seat + kPlayers - job.begin % kPlayers) % kPlayers +
                       std::uint64_t{thread.x} * kGamesInThread * kPlayers;
  std::uint32_t won = 0;
  Array<unsigned, kWins> sums;
  for (int i = 0; i < kGamesInThread && next < job.end; ++i, next += kPlayers) {
    RegisterGame<kPlayers> game(job.rules, game_key(job.seed, next));
    game.play_out(rankings);
    const SeatResult result = game.result(own_seat);
    if (result.hand.empty()) won |= 1U << i;
    sums[kCardsLeft] += result.hand.size();
    sums[kPasses] += result.passes;
    sums[kPipsLeft] += pips_of(result.hand);
    sums[kTimesOut] += job.rules.puts_out(result.passes) ? 1 : 0;
  }

  memory.won[contestant * words_each(job) + own_seat * playing_grid(job).x + thread.x] = won;
  PLAYOUT_UNROLL
  for (int sum = 0; sum < kWins; ++sum) add(Job::index_of(contestant, sum), sums[sum]);
  add(Job::index_of(contestant, kWins + own_seat), count_bits(won));
}

/// Neighbouring threads read neighbouring words.
template <class Add>
PLAYOUT_ANYWHERE void count_shared_wins(const Job& job, const Memory& memory, Grid thread,
                                        Add add) {
  if (thread.y >= thread.z) return;
  const std::uint64_t words = words_each(job);
  const unsigned stride = pairing_grid(job).x;
  unsigned both = 0;
  for (std::uint64_t word = thread.x; word < words; word += stride) {
    both += count_bits(memory.won[thread.y * words + word] & memory.won[thread.z * words + word]);
  }
  add(job.index_of_both_won(static_cast<int>(thread.z), static_cast<int>(thread.y)), both);
}

/// Calls `use` with the number of players as a std::integral_constant.
template <int kPlayers = kFewestPlayers, class Use>
void with_constant_players(int players, const Use& use) {
  if (players == kPlayers) {
    use(std::integral_constant<int, kPlayers>());
  } else if constexpr (kPlayers < kMostPlayers) {
    with_constant_players<kPlayers + 1>(players, use);
  }
}

}  // namespace playout::sevens::gpu
