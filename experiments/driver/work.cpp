#include "experiments/driver/work.hpp"

namespace playout {

std::uint64_t next_milestone(std::uint64_t items) {
  for (std::uint64_t scale = 1; scale <= UINT64_MAX / 100; scale *= 10) {
    for (const std::uint64_t step : {10, 12, 16, 20, 25, 32, 40, 50, 64, 80}) {
      if (step * scale > items) return step * scale;
    }
  }
  return UINT64_MAX;
}

}  // namespace playout
