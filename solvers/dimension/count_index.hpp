#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "solvers/dimension/board.hpp"
#include "solvers/dimension/scope.hpp"

namespace playout::dimension {

/// All the sets of count cards of one size, and how many cards of each set each mix misses.
class CountIndex {
 public:
  /// Rows longer than a word are padded to a multiple of this.
  static constexpr std::size_t kBlockWords = 4;

  /// The index takes about 600 bytes for each set, so a sweep may have only this many of one size.
  static constexpr std::uint64_t kMostSets = 1'000'000;

  /// The sets of `size` of the scope's count cards that hold all the required ones.
  CountIndex(const Scope& scope, int size);

  /// The most sets of any one size that a sweep of the scope needs.
  static std::uint64_t most_sets(const Scope& scope);

  /// They are sorted in deck order.
  std::span<const CardSet> sets() const { return sets_; }
  std::size_t words() const { return words_; }

  /// A row with a bit for each set, which is 1 if the mix misses at most `misses` of the set's
  /// cards. `misses` may be at most the size of a set, and at most half the mix's spheres.
  const std::uint64_t* within(int mix_code, int misses) const {
    return within_[mix_code].data() + misses * words_;
  }

 private:
  std::vector<CardSet> sets_;
  std::size_t words_ = 0;
  std::vector<std::vector<std::uint64_t>> within_;
};

}  // namespace playout::dimension
