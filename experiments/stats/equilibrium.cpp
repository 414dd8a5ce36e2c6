#include "experiments/stats/equilibrium.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>

#include <Eigen/Cholesky>

#include "base/lists.hpp"

namespace playout {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

/// A smaller gain is a rounding error. It is a share of the range of the payoffs.
constexpr double kNegligibleGain = 1e-12;
constexpr int kMostNewtonSteps = 40;

/// How many different orders the ascending `strategies` can be put in.
double orders_of(const std::vector<int>& strategies) {
  double orders = 1;
  int repeats = 0;
  for (std::size_t i = 0; i < strategies.size(); ++i) {
    repeats = i > 0 && strategies[i] == strategies[i - 1] ? repeats + 1 : 1;
    orders = orders * static_cast<double>(i + 1) / repeats;
  }
  return orders;
}

/// What happens when every player follows the same weights.
struct Mixture {
  VectorXd weights;
  double payoff = 0;
  VectorXd gains;
  /// Row i and column j have the derivative of gain i by weight j.
  MatrixXd slopes;
};

/// Searches for an equilibrium that gives a weight to just the strategies of one support. In it,
/// those strategies have a gain of 0, and no other strategy has a gain above 0.
class SupportSearch {
 public:
  /// `support` has a bit for each strategy that is in it.
  SupportSearch(int strategies, unsigned support, const std::vector<Payoff>& payoffs)
      : is_used_(strategies) {
    for (int i = 0; i < strategies; ++i) is_used_[i] = support >> i & 1;
    for (const Payoff& payoff : payoffs) {
      if (std::ranges::all_of(payoff.others, [&](int other) { return is_used_[other] > 0; }))
        terms_.push_back({&payoff, payoff.value * orders_of(payoff.others)});
    }
  }

  /// The first start has equal weights, and the rest are random. Returns the first equilibrium, or
  /// else the mixture that came closest.
  Mixture search(int starts, std::mt19937_64& random) const {
    Mixture best = newton_from(is_used_);
    for (int start = 1; start < starts && best.gains.maxCoeff() > kNegligibleGain; ++start) {
      VectorXd weights = is_used_;
      for (double& weight : weights) weight *= -std::log((random() % 1000 + 0.5) / 1000);
      const Mixture found = newton_from(weights);
      if (found.gains.maxCoeff() < best.gains.maxCoeff()) best = found;
    }
    return best;
  }

 private:
  /// A strategy's expected payoff is a sum of terms: `factor` times the weight of each opponent.
  struct Term {
    const Payoff* payoff;
    double factor;
  };

  Mixture evaluate(const VectorXd& weights) const {
    VectorXd payoffs = VectorXd::Zero(weights.size());
    MatrixXd slopes = MatrixXd::Zero(weights.size(), weights.size());
    for (const auto& [payoff, factor] : terms_) {
      double term = factor;
      for (const int other : payoff->others) term *= weights[other];
      payoffs[payoff->strategy] += term;
      for (const int other : payoff->others)
        slopes(payoff->strategy, other) += term / weights[other];
    }
    const double mean = weights.dot(payoffs);
    for (Eigen::Index j = 0; j < weights.size(); ++j)
      slopes.col(j).array() -= is_used_[j] * payoffs[j] + weights.dot(slopes.col(j));
    return {weights, mean, payoffs.array() - mean, slopes};
  }

  /// Each step is a damped least-squares one (Levenberg and Marquardt), so the method also works
  /// where strategies are tied and the equations have many solutions.
  Mixture newton_from(const VectorXd& start) const {
    Mixture now = evaluate(start / start.sum());
    for (int step = 0; step < kMostNewtonSteps; ++step) {
      // The first equation keeps the sum of the weights at 1.
      MatrixXd normal = is_used_.lazyProduct(is_used_.transpose());
      VectorXd descent = VectorXd::Zero(start.size());
      double squared_error = 0;
      for (Eigen::Index i = 0; i < start.size(); ++i) {
        if (is_used_[i] == 0 && now.gains[i] <= 0) continue;
        const VectorXd slope = now.slopes.row(i);
        normal += slope.lazyProduct(slope.transpose());
        descent -= now.gains[i] * slope;
        squared_error += now.gains[i] * now.gains[i];
      }
      if (std::sqrt(squared_error) < kNegligibleGain / 100 || is_used_.sum() == 1) break;
      normal.diagonal().array() += squared_error / 10;
      // A weight falls by at most nine tenths, so it stays above 0.
      const VectorXd next = (now.weights + normal.ldlt().solve(descent)).cwiseMax(now.weights / 10);
      now = evaluate(next / next.sum());
    }
    return now;
  }

  /// 1 for each strategy of the support, and 0 for the others.
  VectorXd is_used_;
  std::vector<Term> terms_;
};

/// The equilibria of the smallest supports that have any. If the search finds none, the result is
/// the one mixture that came closest. The payoffs must be from 0 to 1.
std::vector<Mixture> smallest_equilibria(int strategies, const std::vector<Payoff>& payoffs) {
  std::mt19937_64 random(strategies);
  std::vector<Mixture> found;
  Mixture closest{.gains = VectorXd::Constant(1, HUGE_VAL)};
  for (const int starts : {4, 64}) {
    for (int size = 1; size <= strategies && found.empty(); ++size) {
      for (unsigned support = 1; support < 1U << strategies; ++support) {
        if (std::popcount(support) != size) continue;
        const Mixture best = SupportSearch(strategies, support, payoffs).search(starts, random);
        if (best.gains.maxCoeff() <= kNegligibleGain) found.push_back(best);
        if (best.gains.maxCoeff() < closest.gains.maxCoeff()) closest = best;
      }
    }
  }
  return found.empty() ? std::vector{closest} : found;
}

}  // namespace

double chance_of_meeting(const std::vector<int>& others, const std::vector<double>& weights) {
  double chance = orders_of(others);
  for (const int other : others) chance *= weights[other];
  return chance;
}

Equilibrium find_equilibrium(int strategies, const std::vector<Payoff>& payoffs) {
  const auto [lowest, highest] = std::ranges::minmax(list_of(payoffs, &Payoff::value));
  const double range = highest > lowest ? highest - lowest : 1;
  std::vector<Payoff> scaled = payoffs;
  for (Payoff& payoff : scaled) payoff.value = (payoff.value - lowest) / range;

  const std::vector<Mixture> found = smallest_equilibria(strategies, scaled);
  const Mixture* best = &found.front();
  for (const Mixture& mixture : found) {
    if (mixture.payoff > best->payoff + kNegligibleGain) best = &mixture;
  }
  const auto unscaled = [&](double gain) {
    return std::abs(gain) <= kNegligibleGain ? 0 : gain * range;
  };
  return {{best->weights.begin(), best->weights.end()},
          list_of(best->gains, unscaled),
          found.size() > 1};
}

}  // namespace playout
