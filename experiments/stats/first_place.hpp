// Decides who is first among players who met the same deals. The rule stays valid if it is applied
// again and again as more games are played.
#pragma once

#include <cstddef>

#include "experiments/stats/scale.hpp"

namespace playout {

/// The log of an e-value, which measures the evidence that the first player's win rate exceeds the
/// second's by more than `lead`. If the true lead is no more than that, the chance that the e-value
/// ever reaches x is at most 1/x (Ville's inequality). `lead` must be above -1.
double log_evidence_of_lead(PairedWins wins, double lead);

/// How a rival compares with the leader.
enum class Standing {
  kBehind,  ///< Its true win rate is lower.
  kTied,    ///< The two true win rates are within the tie margin of each other.
  kOpen,    ///< Neither is shown yet.
};

struct FirstPlaceRule {
  /// How many players entered. Any two may be compared, so all the pairs share the risk of error.
  std::size_t entries = 2;
  /// The chance that every standing is true, for all pairs and however often they are compared.
  double confidence = 0.95;
  double tie_margin = 0;
  /// The most by which two players' scores can differ in one game.
  double widest_gap = 1;

  /// A positive difference must favour the leader.
  Standing standing(const PairedSample& leader_and_rival) const;
};

}  // namespace playout
