#pragma once

#include <cstdint>
#include <vector>

namespace playout {

/// The player in each seat.
using Seating = std::vector<int>;

/// A cycle of seatings for a tournament. Nobody sits twice at a table unless there are too few
/// players, and then as seldom as they can. Each run of `players` seatings, from the first on, puts
/// every player once in every seat.
///
/// It holds every such seating, in random order, if there are no more than a few thousand, and
/// otherwise a random sample of them.
std::vector<Seating> balanced_seatings(int players, int seats, std::uint64_t seed);

}  // namespace playout
