// Splitting a walk over permutations across oneTBB's threads.
#pragma once

#include <cstdint>

#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

#include "permutations.hpp"

namespace playout::inline v1 {

/// Calls `visit(result, permutation)` once for each permutation. Every piece of the walk has its
/// own result, which starts as `identity`; `combine(earlier, later)` joins neighbouring pieces, so
/// it must be associative but need not commute. Throws std::overflow_error for 2^64 permutations or
/// more.
template <typename T, typename Result, typename Visit, typename Combine>
Result parallel_reduce(const Permutations<T>& permutations, const Result& identity,
                       const Visit& visit, const Combine& combine) {
  // A piece starts by finding its first permutation from its rank. This many steps outweigh that.
  constexpr std::uint64_t kSmallestPiece = 16384;
  using Ranks = tbb::blocked_range<std::uint64_t>;
  const auto walk = [&](const Ranks& ranks, Result result) {
    auto permutation = permutations.from(ranks.begin());
    for (std::uint64_t left = ranks.size(); left > 0; --left, ++permutation) {
      visit(result, *permutation);
    }
    return result;
  };
  return tbb::parallel_reduce(Ranks(0, permutations.count(), kSmallestPiece), identity, walk,
                              combine);
}

}  // namespace playout::inline v1
