#include "sim/seatings.hpp"

#include <algorithm>
#include <numeric>

#include "sim/stream.hpp"

namespace playout {
namespace {

constexpr std::size_t kMostSeatings = 2520;

/// Makes seatings from which the rest follow by adding one to every player.
class Patterns {
 public:
  Patterns(int players, int seats, std::uint64_t seed)
      : players_(players), seats_(seats), seed_(seed) {}

  std::vector<Seating> make() {
    Seating start = {0};
    extend(start);
    if (found_.size() > most()) {
      found_.resize(most());
      std::ranges::generate(found_, [&] { return draw(); });
    }
    shuffle(found_);
    return found_;
  }

 private:
  std::size_t most() const { return kMostSeatings / players_; }

  /// std::shuffle differs between libraries.
  template <class Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t i = 1; i < items.size(); ++i) {
      std::swap(items[i], items[SplitMix64::word(seed_, ++draws_) % (i + 1)]);
    }
  }

  /// Whether the rest of the seats can still be filled so that all counts are within one.
  bool is_fair(const Seating& start) const {
    const int each = seats_ / players_;
    int spare = seats_ % players_;
    for (int player = 0; player < players_; ++player) {
      const auto count = std::ranges::count(start, player);
      if (count > each + 1 || (count > each && --spare < 0)) return false;
    }
    return true;
  }

  /// Gives up once it has found too many.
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
    shuffle(order);
    Seating seating(seats_);
    for (int seat = 0; seat < seats_; ++seat) seating[seat] = order[seat % players_];
    shuffle(seating);
    return seating;
  }

  int players_;
  int seats_;
  std::uint64_t seed_;
  std::uint64_t draws_ = 0;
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

}  // namespace playout
