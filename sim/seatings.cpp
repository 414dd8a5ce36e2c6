#include "sim/seatings.hpp"

#include <algorithm>
#include <numeric>

#include "base/lists.hpp"
#include "sim/stream.hpp"

namespace playout {
namespace {

constexpr std::size_t kMostSeatings = 2520;

/// Shuffles in the same way with every standard library, which std::shuffle does not.
class Shuffler {
 public:
  explicit Shuffler(std::uint64_t seed) : seed_(seed) {}

  template <class Item>
  void operator()(std::vector<Item>& items) {
    for (std::size_t i = 1; i < items.size(); ++i) {
      std::swap(items[i], items[SplitMix64::word(seed_, ++draws_) % (i + 1)]);
    }
  }

 private:
  std::uint64_t seed_;
  std::uint64_t draws_ = 0;
};

/// The different seatings that come from moving all the players round the table, `seating` first.
std::vector<Seating> rotations_of(Seating seating) {
  std::vector<Seating> rotations;
  do {
    rotations.push_back(seating);
    std::ranges::rotate(seating, seating.begin() + 1);
  } while (seating != rotations.front());
  return rotations;
}

/// Makes the first seating of each group. Adding 1 to every player's number gives the next one.
class Patterns {
 public:
  Patterns(int players, int seats, std::uint64_t seed)
      : players_(players), seats_(seats), shuffle_(seed) {}

  std::vector<Seating> make() {
    Seating start = {0};
    extend(start);
    if (found_.size() > most()) {
      found_.resize(most());
      std::ranges::generate(found_, [&] { return draw(); });
    }
    shuffle_(found_);
    return found_;
  }

 private:
  std::size_t most() const { return kMostSeatings / players_; }

  /// Whether the other seats can be filled so that no player has two seats more than another.
  bool is_fair(const Seating& start) const {
    const int each = seats_ / players_;
    int spare = seats_ % players_;
    for (int player = 0; player < players_; ++player) {
      const auto count = std::ranges::count(start, player);
      if (count > each + 1 || (count > each && --spare < 0)) return false;
    }
    return true;
  }

  /// Finds the fair seatings that begin with `start`, and stops once there are too many.
  void extend(Seating& start) {
    if (std::ssize(start) == seats_) {
      found_.push_back(start);
      return;
    }
    for (int player = 0; player < players_ && found_.size() <= most(); ++player) {
      start.push_back(player);
      if (is_fair(start)) extend(start);
      start.pop_back();
    }
  }

  Seating draw() {
    std::vector<int> order(players_);
    std::iota(order.begin(), order.end(), 0);
    shuffle_(order);
    Seating seating(seats_);
    for (int seat = 0; seat < seats_; ++seat) seating[seat] = order[seat % players_];
    shuffle_(seating);
    return seating;
  }

  int players_;
  int seats_;
  Shuffler shuffle_;
  std::vector<Seating> found_;
};

}  // namespace

std::vector<Seating> balanced_seatings(int players, int seats, std::uint64_t seed) {
  std::vector<Seating> seatings;
  for (Seating seating : Patterns(players, seats, seed).make()) {
    for (int shift = 0; shift < players; ++shift) {
      seatings.push_back(seating);
      for (int& player : seating) player = (player + 1) % players;
    }
  }
  return seatings;
}

std::vector<Seating> all_seatings(Seating players, std::uint64_t seed) {
  std::vector<std::vector<Seating>> groups;
  std::ranges::sort(players);
  do {
    std::vector<Seating> rotations = rotations_of(players);
    if (players == std::ranges::min(rotations)) groups.push_back(std::move(rotations));
  } while (std::ranges::next_permutation(players).found);
  Shuffler shuffle(seed);
  shuffle(groups);
  std::vector<Seating> seatings;
  for (const std::vector<Seating>& rotations : groups) append_all(seatings, rotations);
  return seatings;
}

}  // namespace playout
