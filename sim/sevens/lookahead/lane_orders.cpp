#include "sim/sevens/lookahead/lane_orders.hpp"

#include <algorithm>

namespace playout::sevens {
namespace {

std::vector<LaneOrders> shuffle_orders() {
  using Order = std::array<std::uint8_t, kLanes>;
  std::vector<Order> orders;
  Order order = {1, 2, 3, 4, 5, 6, 7, 8};
  do {
    orders.push_back(order);
    std::swap(orders.back(), orders[SplitMix64::word(0, orders.size()) % orders.size()]);
  } while (std::ranges::next_permutation(order).found);

  std::vector<LaneOrders> blocks(orders.size() / kSampleBlock);
  for (std::size_t i = 0; i < orders.size(); ++i) {
    for (int lane = 0; lane < kLanes; ++lane) {
      blocks[i / kSampleBlock].priorities[lane][i % kSampleBlock] = orders[i][lane];
    }
  }
  return blocks;
}

}  // namespace

const std::vector<LaneOrders>& all_lane_orders() {
  static const std::vector<LaneOrders> blocks = shuffle_orders();
  return blocks;
}

}  // namespace playout::sevens
