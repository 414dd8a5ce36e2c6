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

/// Scores the swaps by rollouts, and removes those that are hopeless.
void try_out(std::vector<Swap>& swaps, const Candidate& candidate, const Rollouts& rollouts,
             std::uint64_t key, int rounds) {
  std::vector<Candidate> plans;
  for (int round = 0; round < rounds && !swaps.empty(); ++round) {
    plans.assign(swaps.size() + 1, candidate);
    for (std::size_t i = 0; i < swaps.size(); ++i) swaps[i].apply(plans[i].preference);
    rollouts.play(SplitMix64::word(key, round), kMostSamples, plans);
    const int as_it_stands = plans.back().total();
    for (std::size_t i = 0; i < swaps.size(); ++i) {
      swaps[i].lead += plans[i].total() - as_it_stands;
      swaps[i].disagreements += plans[i].disagreements(plans.back());
    }
    std::erase_if(swaps, [](const Swap& swap) { return swap.is_hopeless(); });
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

}  // namespace

void improve_plan(Candidate& candidate, const Rollouts& rollouts, std::uint64_t key, int rounds) {
  CardSet unsettled = CardSet::values(1, kHighAce);
  for (int sweep = 0; sweep < kMostSweeps && !unsettled.empty(); ++sweep) {
    std::vector<Swap> swaps = swaps_in(candidate.preference, unsettled);
    try_out(swaps, candidate, rollouts, SplitMix64::word(key, sweep), rounds);
    unsettled = adopt(std::move(swaps), candidate.preference);
  }
}

}  // namespace playout::sevens
