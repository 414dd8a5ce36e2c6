#include "experiments/driver/work.hpp"

#include <algorithm>

namespace playout {

void Tally::offer(std::uint64_t key) {
  if (!wants(key)) return;
  least.insert(std::ranges::upper_bound(least, key), key);
  if (least.size() > least_kept) least.pop_back();
}

Tally& Tally::operator+=(const Tally& other) {
  for (std::size_t i = 0; i < counts.size(); ++i) counts[i] += other.counts[i];
  std::vector<std::uint64_t> merged(least.size() + other.least.size());
  std::ranges::merge(least, other.least, merged.begin());
  merged.resize(std::min(merged.size(), least_kept));
  least = std::move(merged);
  return *this;
}

std::uint64_t next_milestone(std::uint64_t items) {
  for (std::uint64_t scale = 1; scale <= UINT64_MAX / 100; scale *= 10) {
    for (const std::uint64_t step : {10, 12, 16, 20, 25, 32, 40, 50, 64, 80}) {
      if (step * scale > items) return step * scale;
    }
  }
  return UINT64_MAX;
}

}  // namespace playout
