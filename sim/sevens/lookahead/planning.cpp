#include "sim/sevens/lookahead/planning.hpp"

#include <algorithm>
#include <cmath>

namespace playout::sevens {
namespace {

constexpr int kMostSweeps = 4;
/// In standard errors: the lead at which a swap is made, and the lag at which it is given up.
constexpr double kLeadToAdopt = 1;
constexpr double kLagToAbandon = 1;

/// Whether both cards can be playable at once. They can't if one lies beyond the other.
bool can_compete(Card first, Card second) {
  return !outward_from(first).contains(second) && !outward_from(second).contains(first);
}

/// Moves the card at `from` in a preference just above the card at `to`, its next competitor.
struct Swap {
  int from;
  int to;
  /// The score of the changed plan, compared with that of the unchanged plan.
  std::int64_t lead = 0;
  std::int64_t disagreements = 0;

  void apply(std::vector<Card>& preference) const {
    std::rotate(preference.begin() + from, preference.begin() + from + 1,
                preference.begin() + to + 1);
  }

  double standard_errors() const {
    return static_cast<double>(lead) / std::sqrt(disagreements + 1);
  }
  bool is_hopeless() const { return disagreements == 0 || standard_errors() < -kLagToAbandon; }
};

/// The swaps in which either card is `unsettled`.
std::vector<Swap> swaps_in(const std::vector<Card>& preference, CardSet unsettled) {
  std::vector<Swap> swaps;
  const auto cards = static_cast<int>(preference.size());
  for (int from = 0; from < cards; ++from) {
    int to = from + 1;
    while (to < cards && !can_compete(preference[from], preference[to])) ++to;
    if (to == cards) continue;
    if (unsettled.contains(preference[from]) || unsettled.contains(preference[to])) {
      swaps.push_back({from, to});
    }
  }
  return swaps;
}

/// A candidate whose plan is being improved.
struct Draft {
  Candidate* candidate;
  /// The cards that are worth trying to swap: at first all, and later those that have just moved.
  CardSet unsettled = CardSet::values(1, kHighAce);
  std::vector<Swap> swaps;
};

/// Scores the swaps on one round of rollouts, and removes those that are hopeless.
void try_out(std::span<Draft> drafts, const Rollouts& rollouts, std::uint64_t key) {
  std::vector<Candidate> plans;
  for (const Draft& draft : drafts) {
    if (!draft.swaps.empty()) plans.push_back(*draft.candidate);
    for (const Swap& swap : draft.swaps)
      swap.apply(plans.emplace_back(*draft.candidate).preference);
  }
  if (plans.empty()) return;
  rollouts.play(key, kMostSamples, plans);
  auto plan = plans.begin();
  for (Draft& draft : drafts) {
    if (draft.swaps.empty()) continue;
    const Candidate& unchanged = *plan++;
    const int unchanged_total = unchanged.total();
    for (Swap& swap : draft.swaps) {
      const Candidate& changed = *plan++;
      swap.lead += changed.total() - unchanged_total;
      swap.disagreements += changed.disagreements(unchanged);
    }
    std::erase_if(draft.swaps, [](const Swap& swap) { return swap.is_hopeless(); });
  }
}

/// Makes the best swaps that don't overlap, and returns the cards that they moved.
CardSet adopt(std::vector<Swap> swaps, std::vector<Card>& preference) {
  std::ranges::sort(swaps, {}, [](const Swap& swap) { return std::pair(-swap.lead, swap.from); });
  CardSet moved;
  for (const Swap& swap : swaps) {
    CardSet cards;
    for (int place = swap.from; place <= swap.to; ++place) cards |= preference[place];
    if (swap.standard_errors() < kLeadToAdopt || !(cards & moved).empty()) continue;
    swap.apply(preference);
    moved |= cards;
  }
  return moved;
}

void improve(std::span<Draft> drafts, const Rollouts& rollouts, std::uint64_t key, int rounds) {
  for (int sweep = 0; sweep < kMostSweeps; ++sweep) {
    for (Draft& draft : drafts)
      draft.swaps = swaps_in(draft.candidate->preference, draft.unsettled);
    for (int round = 0; round < rounds; ++round) {
      try_out(drafts, rollouts, SplitMix64::word(SplitMix64::word(key, sweep), round));
    }
    for (Draft& draft : drafts) {
      draft.unsettled = adopt(std::move(draft.swaps), draft.candidate->preference);
    }
  }
}

}  // namespace

void improve_plans(std::span<Candidate> candidates, const Rollouts& rollouts, std::uint64_t key,
                   int rounds) {
  std::vector<Draft> drafts;
  for (Candidate& candidate : candidates) drafts.push_back({&candidate});
  // Exact deals depend on the key alone, so all the candidates can share one dealing. A pool gives
  // other deals at each call, so its candidates take turns.
  if (rollouts.is_exact()) {
    improve(drafts, rollouts, key, rounds);
  } else {
    for (Draft& draft : drafts) improve({&draft, 1}, rollouts, key, rounds);
  }
}

}  // namespace playout::sevens
