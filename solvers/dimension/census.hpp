// The totals of a sweep. They are integers, so they don't depend on how threads shared the deals.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "solvers/dimension/sweep.hpp"

namespace playout::dimension {

/// Sums over some deals' best scores.
template <typename Count>
struct ScoreSums {
  Count deals = 0;
  Count points = 0;
  Count squares = 0;
  Count flags = 0;

  static constexpr ScoreSums of(Grade grade, Count deals = 1) {
    const Score score = score_of(grade);
    const auto points = static_cast<Count>(score.points);
    return {deals, deals * points, deals * points * points, score.flag ? deals : 0};
  }

  ScoreSums& operator+=(const ScoreSums& other) {
    return *this = {deals + other.deals, points + other.points, squares + other.squares,
                    flags + other.flags};
  }
  ScoreSums operator-(const ScoreSums& part) const {
    return {deals - part.deals, points - part.points, squares - part.squares, flags - part.flags};
  }

  double mean() const { return per_deal(points); }
  double flag_rate() const { return per_deal(flags); }
  /// The population standard deviation, because these are all the deals and not a sample.
  double standard_deviation() const {
    // Centred on a whole number first, so that equal scores give exactly 0.
    const Count centre = points / deals;
    const double offset = per_deal(points - centre * deals);
    return std::sqrt(per_deal(squares + centre * centre * deals - 2 * centre * points) -
                     offset * offset);
  }

 private:
  double per_deal(Count sum) const { return static_cast<double>(sum) / static_cast<double>(deals); }
};

/// Reads a sweep's totals. They are kept in a plain array, which the driver can add up and save.
/// The array's layout is part of the checkpoint format.
class Census {
 public:
  using Sums = ScoreSums<std::uint64_t>;

 private:
  static constexpr std::size_t kCards = CardSet::kCapacity;
  static constexpr std::size_t kFields = 4;
  /// These are offsets in the array. It starts with the deals of each grade, the flags of each of
  /// the 60 cards, and the points of each pair. The `kMore` parts are for cards numbered from 60.
  static constexpr std::size_t kSquares = kGrades + kDeckSize + kDeckSize * kDeckSize;
  static constexpr std::size_t kLacking = kSquares + kCards;
  static constexpr std::size_t kMoreFlags = kLacking + kFields * kKinds;
  static constexpr std::size_t kMorePoints = kMoreFlags + (kCards - kDeckSize);

 public:
  static constexpr std::size_t kSums = kMorePoints + (kCards - kDeckSize) * kCards;

  Census(std::span<const std::uint64_t> sums, const Scope& scope) : sums_(sums), scope_(&scope) {}

  std::uint64_t deals(Grade grade) const { return sums_[grade]; }
  Sums all() const;
  Sums holding(int card) const;
  /// The sums over the deals that hold no card of `Scope::of_kind`.
  Sums lacking(Kind kind) const;
  /// The total points of the deals that hold both cards.
  std::uint64_t points(int card, int other) const { return sums_[points_at(card, other)]; }

 private:
  friend class CensusTaker;

  static constexpr std::size_t flags_at(int card) {
    return card < kDeckSize ? kGrades + card : kMoreFlags + (card - kDeckSize);
  }
  static constexpr std::size_t points_at(int card, int other) {
    const std::size_t later = std::max(card, other);
    const std::size_t row = later < kDeckSize ? kGrades + kDeckSize + kDeckSize * later
                                              : kMorePoints + kCards * (later - kDeckSize);
    return row + std::min(card, other);
  }

  std::span<const std::uint64_t> sums_;
  const Scope* scope_;
};

/// Adds runs of deals to a census. Consecutive runs have the same sets of count cards. So it keeps
/// a sum for each set, and adds that sum to the set's cards only once for many runs.
class CensusTaker {
 public:
  CensusTaker(const Scope& scope, std::span<std::uint64_t> sums);

  void add(const DealRun& run);
  /// The sums lack the latest runs until this is called.
  void flush();

 private:
  using Sums = ScoreSums<std::uint32_t>;
  template <typename Value>
  using ByCard = std::array<Value, CardSet::kCapacity>;

  struct Pending {
    std::uint32_t deals = 0;
    std::array<std::uint32_t, kGrades> deals_by_grade{};
    ByCard<Sums> holding{};
    std::array<Sums, kKinds> lacking{};
    /// A pair's points may be at [card][other] or at [other][card].
    ByCard<ByCard<std::uint32_t>> points{};
  };

  void flush_cards(int turns);
  void credit(CardSet cards, bool are_count_cards, const Sums& sums);

  std::span<std::uint64_t> sums_;
  std::array<CardSet, kKinds> of_kind_;
  std::span<const CardSet> sets_;
  std::vector<Sums> of_set_;
  int copies_ = 1;
  Pending pending_;
};

}  // namespace playout::dimension
