#include "experiments/driver/work.hpp"

#include <algorithm>

namespace playout {

void Tally::offer(std::uint64_t key) {
  if (!wants(key)) return;
  least.insert(std::ranges::upper_bound(least, key), key);
  if (least.size() > least_kept) least.pop_back();
}

std::span<Wide> Tally::part(std::string_view name, std::size_t first, std::size_t count) {
  auto found = parts.find(name);
  std::vector<Wide>& sums = found == parts.end() ? parts[std::string(name)] : found->second;
  if (sums.size() < first + count) sums.resize(first + count);
  return std::span(sums).subspan(first, count);
}

Wide Tally::at(std::string_view name, std::size_t index) const {
  const auto found = parts.find(name);
  return found != parts.end() && index < found->second.size() ? found->second[index] : 0;
}

Tally& Tally::operator+=(const Tally& other) {
  for (std::size_t i = 0; i < counts.size(); ++i) counts[i] += other.counts[i];
  for (const auto& [name, sums] : other.parts) {
    const std::span own = part(name, 0, sums.size());
    if (name.ends_with(kMaxima)) {
      std::ranges::transform(own, sums, own.begin(), std::ranges::max);
    } else {
      std::ranges::transform(own, sums, own.begin(), std::plus());
    }
  }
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
