#include "experiments/stats/ratings.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <Eigen/Cholesky>

namespace playout {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr double kPriorDeviation = 5;
constexpr int kMostSteps = 200;
constexpr double kTolerance = 1e-12;

/// The first derivative of the log posterior, and the negative of the second.
struct Slope {
  VectorXd gradient;
  MatrixXd information;
};

Slope slope_at(const VectorXd& ratings, const std::vector<TableResult>& tables) {
  constexpr double kPrior = 1 / (kPriorDeviation * kPriorDeviation);
  Slope slope{-kPrior * ratings, kPrior * MatrixXd::Identity(ratings.size(), ratings.size())};
  const VectorXd strengths = ratings.array().exp();
  for (const auto& [players, wins] : tables) {
    const double games = std::accumulate(wins.begin(), wins.end(), 0.0);
    double total = 0;
    for (const int player : players) total += strengths[player];
    for (std::size_t seat = 0; seat < players.size(); ++seat) {
      const int player = players[seat];
      const double expected = games * strengths[player] / total;
      slope.gradient[player] += wins[seat] - expected;
      slope.information(player, player) += expected;
      for (const int rival : players) {
        slope.information(player, rival) -= expected * strengths[rival] / total;
      }
    }
  }
  // The games give no information about the sum of the ratings. Adding some keeps the matrix well
  // conditioned, and changes no step, since the sum stays zero.
  slope.information.array() += slope.information.diagonal().minCoeff();
  return slope;
}

}  // namespace

std::vector<Estimate> fit_ratings(int players, const std::vector<TableResult>& tables,
                                  double confidence) {
  const MatrixXd centring = MatrixXd::Identity(players, players).array() - 1.0 / players;
  VectorXd ratings = VectorXd::Zero(players);
  MatrixXd covariance;
  // Newton's method. The posterior is concave, but far from its peak a whole step can overshoot.
  for (int steps = 0; steps < kMostSteps; ++steps) {
    const Slope slope = slope_at(ratings, tables);
    covariance = centring.lazyProduct(slope.information.ldlt().solve(centring));
    const VectorXd step = covariance * slope.gradient;
    const double longest = step.cwiseAbs().maxCoeff();
    if (longest < kTolerance) break;
    ratings += step / std::max(1.0, longest);
  }

  std::vector<Estimate> estimates;
  for (int player = 0; player < players; ++player) {
    const double std_error = std::sqrt(covariance(player, player));
    const double reach = critical_value(confidence) * std_error;
    estimates.push_back(
        {ratings[player], std_error, ratings[player] - reach, ratings[player] + reach});
  }
  return estimates;
}

}  // namespace playout
