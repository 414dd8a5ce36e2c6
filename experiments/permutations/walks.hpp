// The methods that the benchmark times. Each visits every distinct permutation of a word.
#pragma once

#include <cstdint>
#include <string>

namespace playout {

/// A summary of the permutations that a walk visited. Every method must give the same one.
struct WalkDigest {
  std::uint64_t permutations = 0;
  std::uint64_t checksum = 0;

  bool operator==(const WalkDigest&) const = default;
};

WalkDigest walk_with_iterator(const std::string& word);
/// Runs on the threads of the current oneTBB arena.
WalkDigest walk_in_parallel(const std::string& word);
WalkDigest walk_with_next_permutation(const std::string& word);
/// Permutes the letters as if all differed, and keeps the orders in which equal letters are still
/// in their first order.
WalkDigest walk_and_filter(const std::string& word);

}  // namespace playout
