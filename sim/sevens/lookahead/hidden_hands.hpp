// What a player can infer about the other hands, if their holders choose uniformly.
//
// A card that has never been open has affected no move, and a card stays open until it is played.
// So all the evidence is about who holds the cards that are open now, at most one in each lane.
// Their chances are worked out exactly, and the closed cards are then equally likely anywhere.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sim/sevens/view.hpp"

namespace playout::sevens {

/// The hidden hands are sampled up to this many times at once.
inline constexpr int kMostSamples = 512;

/// Some of the open cards, as a bit for each lane: see lane_layout.hpp.
using LaneSet = std::uint8_t;

/// For each seat, the open cards that it holds in each sample.
using OpenHoldings = std::array<std::array<LaneSet, kMostSamples>, kMostPlayers>;

class HiddenHands {
 public:
  /// If the view has no history, only its table and hand sizes count as evidence.
  explicit HiddenHands(const View& view);

  /// Whether any deal agrees with the view. If none does, no other member may be called.
  bool is_possible() const { return tails_.front()[open_lanes_] > 0; }

  /// The open cards that the player can't see.
  CardSet open() const { return open_; }
  /// The closed cards whose holder is known, which is at most the starting card.
  CardSet known(int seat) const { return seat == 0 ? starter_holds_ : CardSet(); }
  /// The other closed cards that the player can't see.
  CardSet shuffled() const { return shuffled_; }

  /// Samples systematically, so that each way to hold the open cards gets its share of the
  /// `samples` to within one. `offset` must be uniform from 0 to 1.
  void sample(int samples, double offset, OpenHoldings& holdings) const;

 private:
  /// A weight for each LaneSet.
  using Weights = std::array<double, 256>;

  /// The samples from `first` up to `last`: the whole numbers between `from` and `from + width`.
  struct Share {
    int first;
    int last;
    double from;
    double width;
  };

  void weigh(const View& view, int seat, Weights& weights) const;
  void divide(std::size_t other, LaneSet lanes, const Share& share, OpenHoldings& holdings) const;

  CardSet open_;
  LaneSet open_lanes_ = 0;
  CardSet starter_holds_;
  CardSet shuffled_;
  /// The other seats, and the weight of each holding for each, given its moves and its hand size.
  std::vector<int> others_;
  std::vector<Weights> weights_;
  /// `tails_[i][lanes]` is the total weight of the ways to share `lanes` among `others_[i]` and the
  /// seats after it.
  std::vector<Weights> tails_;
};

}  // namespace playout::sevens
