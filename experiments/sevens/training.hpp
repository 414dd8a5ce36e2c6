// Learning a Policy by policy gradient (Williams's REINFORCE, 1992).
//
// Each deal is played twice: by the current policy, and by an explorer that chooses each card with
// a probability proportional to exp(score). The explorer's choices are reinforced in proportion to
// how much better it did than the policy. This is the self-critical baseline of Rennie and others
// (2017).
#pragma once

#include <array>
#include <cstdint>

#include "experiments/compare/trial.hpp"
#include "experiments/driver/driver.hpp"
#include "sim/sevens/policy.hpp"

namespace playout {

class Training {
 public:
  using Weights = std::array<double, sevens::Policy::kFeatures>;

  /// The results of one round's deals, which were played before the policy was changed.
  struct Round {
    Score policy;
    double explorer_rate = 0;
  };

  /// `trial` gives the rules, the seed and the opponents.
  Training(Trial trial, const sevens::Policy& start);

  /// Plays the next `games` deals, and moves each weight by up to about `step` in log-odds.
  Round improve(Driver& driver, std::uint64_t games, double step);

  sevens::Policy policy() const;

 private:
  void adam_step(const Weights& gradient, double step);

  Trial trial_;
  std::uint64_t games_played_ = 0;
  /// In log-odds.
  Weights weights_{};
  /// Adam's running means of the gradient and of its square, and the divisors that correct their
  /// bias towards zero.
  Weights mean_{};
  Weights mean_square_{};
  double mean_correction_ = 0;
  double square_correction_ = 0;
};

}  // namespace playout
