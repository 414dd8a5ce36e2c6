#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace playout {

/// What a range of items adds up to. Counts, not rates: integer sums don't depend on how the range
/// was cut into chunks, or on the order in which they finish.
struct Tally {
  std::vector<std::uint64_t> counts;
  /// The smallest keys offered, ascending, up to `least_kept` of them. Like sums, they merge
  /// exactly.
  std::vector<std::uint64_t> least;
  std::size_t least_kept = 0;

  /// Whether `offer` would keep `key`.
  bool wants(std::uint64_t key) const {
    return least.size() < least_kept || (least_kept > 0 && key < least.back());
  }
  void offer(std::uint64_t key);

  Tally& operator+=(const Tally& other);
  friend bool operator==(const Tally&, const Tally&) = default;
};

}  // namespace playout
