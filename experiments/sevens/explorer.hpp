// The strategy that training learns from. It chooses each card with a probability proportional to
// exp(score), and records its choices.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/sevens/engine.hpp"
#include "sim/sevens/policy.hpp"

namespace playout {

/// A table of each card's features and its odds, which are exp(score). It is indexed by the card's
/// pattern, as a Ranking is.
class CardOdds {
 public:
  struct Entry {
    double odds;
    sevens::Policy::Features features;
  };

  /// `odds` has the exponential of each weight.
  CardOdds(sevens::Rules rules, std::span<const double> odds);

  const Entry& of(sevens::Card card, sevens::CardSet hand) const {
    return entries_[sevens::Ranking::pattern_of(card, hand)];
  }

 private:
  std::vector<Entry> entries_;
};

/// Each thread needs its own Explorer.
class Explorer {
 public:
  /// Gradients are fixed-point numbers, in units of 1 / kGradientParts.
  static constexpr double kGradientParts = 1 << 16;

  explicit Explorer(const CardOdds& odds);
  Explorer(const Explorer&) = delete;
  Explorer& operator=(const Explorer&) = delete;

  /// This strategy may play only the seat and the games given to the latest `begin`, and those
  /// games must be played as one batch.
  const sevens::Strategy& strategy() const { return strategy_; }

  void begin(std::uint64_t seed, sevens::Games games, int seat);

  /// For each game, adds its gain times the gradient of the log-probability of the explorer's
  /// choices. Negative sums are stored in two's complement.
  void reinforce(std::span<const std::int64_t> gains, std::span<std::uint64_t> gradient) const;

 private:
  struct Luck {
    sevens::SeatStream stream;
    /// The passes counted so far. Each pass uses up one draw from the stream, as it does for any
    /// other strategy.
    int passes = 0;
  };
  struct Choice {
    sevens::CardSet hand;
    sevens::CardSet playable;
    sevens::Card chosen;
    std::uint32_t game;
  };

  double total_odds(sevens::CardSet playable, sevens::CardSet hand) const;
  void choose(const sevens::Positions& positions);

  const CardOdds& odds_;
  sevens::Strategy strategy_;
  std::vector<Luck> luck_;
  std::vector<Choice> choices_;
};

}  // namespace playout
