// The strategy that training learns from: it draws its cards with chances in proportion to
// exp(score), and remembers its choices.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "sim/sevens/engine.hpp"
#include "sim/sevens/policy.hpp"

namespace playout {

/// The features and the odds of every card, by its pattern as in a Ranking.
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

/// Serves one thread.
class Explorer {
 public:
  /// A gradient is in fixed point, as a count of these parts of 1.
  static constexpr double kGradientParts = 1 << 16;

  explicit Explorer(const CardOdds& odds);
  Explorer(const Explorer&) = delete;
  Explorer& operator=(const Explorer&) = delete;

  /// It may take one seat, in the games of the latest `begin`, which must be played in one batch.
  const sevens::Strategy& strategy() const { return strategy_; }

  void begin(std::uint64_t seed, sevens::Games games, int seat);

  /// Adds, for each game, its gain times the gradient of the log of the chance of its choices. The
  /// sums are in two's complement.
  void reinforce(std::span<const std::int64_t> gains, std::span<std::uint64_t> gradient) const;

 private:
  struct Luck {
    sevens::SeatStream stream;
    /// Each takes a draw from the stream, as it does for every seat.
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
