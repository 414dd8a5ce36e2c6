// Who is first among players who met the same deals, by a rule that may be applied after any number
// of games, and again after more.
#pragma once

#include <cstddef>

#include "experiments/stats/scale.hpp"

namespace playout {

/// The log of an e-value against "the first's win rate exceeds the second's by at most `lead`", for
/// `lead` above -1. If that is true, the chance that the e-value ever reaches x is at most 1/x
/// (Ville's inequality), however often it is looked at.
double log_evidence_of_lead(PairedWins wins, double lead);

/// How a rival stands to the leader.
enum class Standing {
  kBehind,  ///< Its true win rate is lower.
  kTied,    ///< The two true win rates are within the tie margin of each other.
  kOpen,    ///< Neither is shown yet.
};

struct FirstPlaceRule {
  /// All who entered. Any two may come to be compared, so the risk is shared among all the pairs.
  std::size_t entries = 2;
  /// The chance that no standing, of any pair at any look, is false.
  double confidence = 0.95;
  double tie_margin = 0;
  /// The most by which two players' scores can differ in one game.
  double widest_gap = 1;

  /// A positive difference must favour the leader.
  Standing standing(const PairedSample& leader_and_rival) const;
};

}  // namespace playout
