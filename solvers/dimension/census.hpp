// What a sweep adds up to: integer sums, which don't depend on how its deals were shared out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "solvers/dimension/sweep.hpp"

namespace playout::dimension {

/// Reads the sums, which lie in a plain array so that whoever runs the sweep can add and save them.
class Census {
 public:
  static constexpr std::size_t kSums = kGrades + kDeckSize + kDeckSize * kDeckSize;

  static void add(const DealRun& run, std::span<std::uint64_t> sums);

  explicit Census(std::span<const std::uint64_t> sums) : sums_(sums) {}

  std::uint64_t deals(Grade grade) const { return sums_[grade]; }

  /// Over all deals.
  std::uint64_t points() const;
  std::uint64_t flags() const;

  /// Over the deals that hold the card, or both cards.
  std::uint64_t flags(int card) const { return sums_[kGrades + card]; }
  std::uint64_t points(int card) const { return points(card, card); }
  std::uint64_t points(int card, int other) const {
    return sums_[points_at(std::max(card, other), std::min(card, other))];
  }

 private:
  static constexpr std::size_t points_at(int later_card, int earlier_card) {
    return kGrades + kDeckSize + kDeckSize * later_card + earlier_card;
  }

  std::span<const std::uint64_t> sums_;
};

/// A deal and its best score in one number, which sorts by points and then in deck order.
std::uint64_t hardness_key(CardSet deal, int points);
/// No deal with so many points has a smaller key.
constexpr std::uint64_t least_hardness_key(int points) {
  return static_cast<std::uint64_t>(points) << kDeckSize;
}
CardSet deal_of_key(std::uint64_t key);

}  // namespace playout::dimension
