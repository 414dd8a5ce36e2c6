#pragma once

#include <cstdint>
#include <vector>

namespace playout {

/// The player in each seat.
using Seating = std::vector<int>;

/// The seatings that a tournament goes through, again and again. A player has two seats at a table
/// only if there are fewer players than seats, and then all have about the same number. The first
/// `players` seatings put every player once in every seat, and so does each later group.
///
/// If there are at most 2,520 such seatings, the list has them all, in random order. Otherwise it
/// has a random sample of them.
std::vector<Seating> balanced_seatings(int players, int seats, std::uint64_t seed);

/// Every different way to seat these `players`, among whom a player may appear several times. The
/// order is random, except that each seating is followed by its rotations round the table.
std::vector<Seating> all_seatings(Seating players, std::uint64_t seed);

}  // namespace playout
