#include "experiments/driver/tally.hpp"

#include <algorithm>

namespace playout {

void Tally::offer(std::uint64_t key) {
  if (!wants(key)) return;
  least.insert(std::ranges::upper_bound(least, key), key);
  if (least.size() > least_kept) least.pop_back();
}

Tally& Tally::operator+=(const Tally& other) {
  for (std::size_t i = 0; i < counts.size(); ++i) counts[i] += other.counts[i];
  const auto own = static_cast<std::ptrdiff_t>(least.size());
  least.insert(least.end(), other.least.begin(), other.least.end());
  std::ranges::inplace_merge(least, least.begin() + own);
  least.resize(std::min(least.size(), least_kept));
  return *this;
}

}  // namespace playout
