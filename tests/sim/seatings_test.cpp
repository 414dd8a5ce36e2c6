#include "sim/seatings.hpp"

#include <algorithm>
#include <set>

#include "tests/catch.hpp"

namespace playout {

TEST_CASE("seatings give every player every seat equally often, and spread them over the table") {
  const int players = GENERATE(2, 3, 5, 8, 64);
  const int seats = GENERATE(2, 4, 7, 8);
  const std::vector<Seating> seatings = balanced_seatings(players, seats, 1);
  bool is_balanced = !seatings.empty() && seatings.size() % players == 0;
  for (std::size_t first = 0; is_balanced && first < seatings.size(); first += players) {
    std::set<std::pair<int, int>> taken;
    for (int i = 0; i < players; ++i) {
      for (int seat = 0; seat < seats; ++seat) taken.emplace(seat, seatings[first + i][seat]);
      const auto count = std::ranges::count(seatings[first], i);
      is_balanced = is_balanced && (count == seats / players || count == (seats - 1) / players + 1);
    }
    is_balanced = is_balanced && std::ssize(taken) == players * seats;
  }
  CHECK(is_balanced);
}

TEST_CASE("a small tournament has every seating once") {
  const std::vector<Seating> seatings = balanced_seatings(5, 4, 1);
  CHECK(seatings.size() == 5 * 4 * 3 * 2);
  CHECK(std::set(seatings.begin(), seatings.end()).size() == seatings.size());
  CHECK(balanced_seatings(2, 4, 1).size() == 6);
}

TEST_CASE("all the seatings of a line-up come once, each followed by its rotations") {
  const std::vector<Seating> seatings = all_seatings({2, 0, 1, 0, 1}, 1);
  CHECK(seatings.size() == 5 * 4 * 3 * 2 / 2 / 2);
  CHECK(std::set(seatings.begin(), seatings.end()).size() == seatings.size());
  for (std::size_t i = 0; i < seatings.size(); ++i)
    CHECK(seatings[i][0] == seatings[i / 5 * 5][i % 5]);
  CHECK(all_seatings({0, 0, 1, 1}, 1).size() == 6);
  CHECK(all_seatings({3, 3}, 1) == std::vector<Seating>{{3, 3}});
}

}  // namespace playout
