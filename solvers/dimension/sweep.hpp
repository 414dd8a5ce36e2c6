// The exact best score of every deal.
//
// A deal's count cards depend only on the mix, and its placement cards only on how the mix is
// arranged, so the best score is the maximum, over all mixes, of
//
//     spheres - 2 * (count cards missed) - 2 * (fewest placement cards missed).
//
// The last term is slow to compute, but renaming the colours does not change it. It is found once
// for each *family* of up to 120 sets of placement cards that differ only in colours. Each member
// of the family is then combined with all sets of count cards at once, with a bit for each set.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "solvers/dimension/count_index.hpp"
#include "solvers/dimension/placement_index.hpp"
#include "solvers/dimension/scope.hpp"
#include "solvers/dimension/score.hpp"

namespace playout::dimension {

/// A best score in one byte, which sorts as the score does. No deal of up to eight cards has a
/// negative best score.
using Grade = std::uint8_t;
inline constexpr int kGrades = 2 * (kMostSpheres + 1);
constexpr Grade grade_of(Score score) { return 2 * score.points + (score.flag ? 1 : 0); }
constexpr Score score_of(Grade grade) { return {.points = grade / 2, .flag = grade % 2 == 1}; }

/// Consecutive deals that share their placement cards.
struct DealRun {
  CardSet placement_cards;
  std::span<const CardSet> count_cards;
  std::span<const Grade> grades;
  /// 1, or kCycleLength if each deal also stands for its images under the cycle of colours.
  int copies = 1;

  std::size_t size() const { return grades.size(); }
  CardSet deal(std::size_t i) const { return placement_cards | count_cards[i]; }
};

/// Numbers the deals of a scope in a fixed order. Once built it is only read, so any thread may
/// evaluate any range.
class Sweep {
 public:
  /// Runs on the threads of the current oneTBB arena.
  explicit Sweep(const Scope& scope);

  /// A sweep of all deals of `cards` cards from the same deck. It reuses the placement indexes.
  Sweep resized(int cards) const;

  const Scope& scope() const { return scope_; }
  std::uint64_t size() const { return first_deals_.back(); }

  /// Visits the deals numbered from `begin` up to `end`, in order.
  void evaluate(std::uint64_t begin, std::uint64_t end,
                const std::function<void(const DealRun&)>& visit) const;

  /// Faster, but in no fixed order. If the colour cycle maps the scope to itself, it visits only
  /// one of every five equivalent deals, and sets `copies`.
  void evaluate_folded(std::uint64_t begin, std::uint64_t end,
                       const std::function<void(const DealRun&)>& visit) const;

  /// A good minimum length for the ranges of `evaluate_folded`, which saves work only on the
  /// families that lie wholly inside a range.
  std::uint64_t grain() const { return std::max<std::uint64_t>(4096, size() / 512); }

  /// The deals in that range whose cards no board, of any size, meets all at once.
  std::vector<CardSet> unmeetable(std::uint64_t begin, std::uint64_t end) const;

 private:
  class Family;
  /// Indexed by mix code. Only the mixes whose counts are in descending order are filled in.
  using Placements = std::shared_ptr<const std::vector<PlacementIndex>>;

  Sweep(const Scope& scope, Placements placements);

  template <typename Visit>
  void for_each_member(std::uint64_t begin, std::uint64_t end, const Visit& visit) const;

  Scope scope_;
  Placements placements_;
  std::vector<CountIndex> counts_;          ///< One for each number of count cards.
  std::vector<CardSet> families_;           ///< The greatest member of each family.
  std::vector<std::uint64_t> first_deals_;  ///< Where each family starts, and where the last ends.
};

}  // namespace playout::dimension
