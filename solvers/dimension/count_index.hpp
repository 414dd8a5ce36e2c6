#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "solvers/dimension/board.hpp"
#include "solvers/dimension/scope.hpp"

namespace playout::dimension {

/// Every way to deal so many count cards, and how each mix fares with them.
class CountIndex {
 public:
  /// Rows longer than a word are padded to a multiple of this.
  static constexpr std::size_t kBlockWords = 4;

  /// The index takes about 600 bytes a set, so a sweep is held to this many of one size.
  static constexpr std::uint64_t kMostSets = 1'000'000;

  /// The sets of `size` of the scope's count cards that hold all the required ones.
  CountIndex(const Scope& scope, int size);

  /// The most sets of any one size that a sweep of the scope needs.
  static std::uint64_t most_sets(const Scope& scope);

  /// In deck order.
  std::span<const CardSet> sets() const { return sets_; }
  std::size_t words() const { return words_; }

  /// A bit for each of the sets, on if the mix misses at most `misses` of its cards. The misses
  /// may not exceed the size of a set, nor cost more than the mix's spheres bring.
  const std::uint64_t* within(int mix_code, int misses) const {
    return within_[mix_code].data() + misses * words_;
  }

 private:
  std::vector<CardSet> sets_;
  std::size_t words_ = 0;
  std::vector<std::vector<std::uint64_t>> within_;
};

}  // namespace playout::dimension
