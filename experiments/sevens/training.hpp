// Learning a Policy by policy gradient (Williams's REINFORCE, 1992).
//
// Each deal is played twice: by the policy as it stands, and by an explorer that draws its cards
// with chances in proportion to exp(score). The explorer's choices are reinforced by how much
// better it did (the self-critical baseline of Rennie and others, 2017).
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

  /// What one round's deals showed of the policy, before it was changed.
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
  void climb(const Weights& gradient, double step);

  Trial trial_;
  std::uint64_t games_played_ = 0;
  /// In log-odds.
  Weights weights_{};
  /// Adam's running means of the gradient and of its square, and what each gives a constant 1.
  Weights mean_{};
  Weights mean_square_{};
  double mean_of_one_ = 0;
  double mean_square_of_one_ = 0;
};

}  // namespace playout
