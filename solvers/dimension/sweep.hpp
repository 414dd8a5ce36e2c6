// The exact best score of every deal.
//
// A deal's count cards depend only on the mix, and its placement cards only on how the mix is
// arranged, so the best score is the most, over all mixes, of
//
//     spheres - 2 * (count cards missed) - 2 * (fewest placement cards missed).
//
// The last term is the costly one, but renaming the colours does not change it. It is found once
// for each *family* of up to 120 sets of placement cards that differ only in colours. Each member
// of the family is then joined with all sets of count cards at once, a bit for each.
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

/// A best score in a byte, which sorts as the score does. Up to eight cards, none is negative.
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

  /// All the deals of `cards` cards from the same deck, with part of the set-up shared.
  Sweep resized(int cards) const;

  const Scope& scope() const { return scope_; }
  std::uint64_t size() const { return first_deals_.back(); }

  /// Hands over the deals numbered from `begin` up to `end`, in order.
  void evaluate(std::uint64_t begin, std::uint64_t end,
                const std::function<void(const DealRun&)>& visit) const;

  /// The same deals in no order, and sooner: where the scope allows, a run has `copies`.
  void evaluate_folded(std::uint64_t begin, std::uint64_t end,
                       const std::function<void(const DealRun&)>& visit) const;

  /// Only whole families are folded, so its ranges are best no shorter than this.
  std::uint64_t grain() const { return std::max<std::uint64_t>(4096, size() / 512); }

  /// The deals in that range whose cards no board, of any size, meets all at once.
  std::vector<CardSet> unmeetable(std::uint64_t begin, std::uint64_t end) const;

 private:
  class Family;
  /// By mix code; only mixes with falling counts are filled in.
  using Placements = std::shared_ptr<const std::vector<PlacementIndex>>;

  Sweep(const Scope& scope, Placements placements);

  template <typename Visit>
  void for_each_member(std::uint64_t begin, std::uint64_t end, const Visit& visit) const;

  Scope scope_;
  Placements placements_;
  std::vector<CountIndex> counts_;          ///< By number of count cards.
  std::vector<CardSet> families_;           ///< One set of placement cards from each.
  std::vector<std::uint64_t> first_deals_;  ///< Where each family starts, and where the last ends.
};

}  // namespace playout::dimension
