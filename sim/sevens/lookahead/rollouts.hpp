// Judging moves by playing on from them, many times, with the hidden hands sampled afresh.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/sevens/lookahead/hidden_hands.hpp"
#include "sim/sevens/ranking.hpp"

namespace playout::sevens {

/// Samples come in multiples of this, which the widest vector holds.
inline constexpr int kSampleBlock = 64;

/// A move, a plan for the rest of the game, and how they did in the latest samples.
struct Candidate {
  Move move;
  /// The cards left after it, from the one that the player least likes to play to its favourite.
  std::vector<Card> preference;
  /// 1 for each sample that the player won, and 0 for the others.
  std::array<std::uint8_t, kMostSamples> won{};

  int wins() const;
  /// The samples that just one of the two won.
  int disagreements(const Candidate& other) const;
};

/// The playable cards in sort order, and last a pass if the view allows it, each with the
/// preference of `ranking`.
std::vector<Candidate> candidates_in(const View& view, const Ranking& ranking);

/// After the move, the player follows its preference and the others choose uniformly.
class Rollouts {
 public:
  /// What the vector code needs of the position.
  struct Start {
    Rules rules;
    int seat;
    CardSet table;
    Array<int, kMostPlayers> hand_sizes;
    HiddenHands hidden;
  };

  /// Some deal must agree with the view: see HiddenHands.
  explicit Rollouts(const View& view);

  /// Plays every candidate out on the same `samples` deals, with the same luck for the others.
  /// Each `key` gives independent samples, and the same ones on every machine.
  void play(std::uint64_t key, int samples, std::span<Candidate> candidates) const;

 private:
  Start start_;
};

}  // namespace playout::sevens
