#include "experiments/stats/cma_es.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

#include <Eigen/Eigenvalues>

namespace playout {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr double kFirstStep = 0.3;
/// With a wider spread, most candidates would fall outside the cube and be moved to its faces.
constexpr double kWidestSpread = 0.6;
/// Keeps the covariance invertible once a search has settled.
constexpr double kLeastVariance = 1e-20;

VectorXd into_cube(const VectorXd& point) { return point.cwiseMax(0).cwiseMin(1); }

CmaEs::Point as_point(const VectorXd& vector) { return {vector.begin(), vector.end()}; }

/// The Box-Muller method, since std::normal_distribution differs between standard libraries.
double draw_normal(std::mt19937_64& random) {
  const double radius = std::sqrt(-2 * std::log1p(-static_cast<double>(random() >> 11) * 0x1p-53));
  return radius * std::cos(2 * std::numbers::pi * static_cast<double>(random() >> 11) * 0x1p-53);
}

/// The weights of the better half of the candidates, the best first.
VectorXd weights_for(std::size_t candidates) {
  const auto half = static_cast<Eigen::Index>(candidates / 2);
  const VectorXd logs = std::log(static_cast<double>(candidates + 1) / 2) -
                        VectorXd::LinSpaced(half, 1, static_cast<double>(half)).array().log();
  return logs / logs.sum();
}

}  // namespace

struct CmaEs::State {
  std::mt19937_64 random;
  VectorXd weights;
  VectorXd mean;
  /// A column for each of the latest candidates: (candidate - mean) / step.
  MatrixXd offsets;

  double step = kFirstStep;
  MatrixXd covariance = MatrixXd::Identity(mean.size(), mean.size());
  /// The square root of the covariance is `axes` × `lengths` × `axes` transposed.
  MatrixXd axes = covariance;
  VectorXd lengths = VectorXd::Ones(mean.size());
  VectorXd step_path = VectorXd::Zero(mean.size());
  VectorXd covariance_path = step_path;
  int generations = 0;
};

CmaEs::CmaEs(const Point& start, std::size_t candidates, std::uint64_t seed)
    : state_(new State{.random = std::mt19937_64(seed),
                       .weights = weights_for(candidates),
                       .mean = into_cube(VectorXd::Map(start.data(), std::ssize(start))),
                       .offsets = MatrixXd(start.size(), candidates)}) {}

CmaEs::~CmaEs() = default;

CmaEs::Point CmaEs::centre() const { return as_point(state_->mean); }

double CmaEs::spread() const { return state_->step * state_->lengths.maxCoeff(); }

std::vector<CmaEs::Point> CmaEs::propose() {
  State& now = *state_;
  std::vector<Point> points;
  VectorXd normal(now.mean.size());
  for (auto offset : now.offsets.colwise()) {
    for (double& coordinate : normal) coordinate = draw_normal(now.random);
    offset = now.axes.lazyProduct(now.lengths.cwiseProduct(normal));
    points.push_back(as_point(into_cube(now.mean + now.step * offset)));
  }
  return points;
}

void CmaEs::learn(std::span<const std::size_t> best_first) {
  State& now = *state_;
  // The tutorial's table 1, in its notation.
  const auto n = static_cast<double>(now.mean.size());
  const double mu = 1 / now.weights.squaredNorm();
  const double c_sigma = (mu + 2) / (n + mu + 5);
  const double d_sigma = 1 + 2 * std::max(0.0, std::sqrt((mu - 1) / (n + 1)) - 1) + c_sigma;
  const double c_c = (4 + mu / n) / (n + 4 + 2 * mu / n);
  const double c_1 = 2 / ((n + 1.3) * (n + 1.3) + mu);
  const double c_mu = std::min(1 - c_1, 2 * (mu - 2 + 1 / mu) / ((n + 2) * (n + 2) + mu));
  const double usual_length = std::sqrt(n) * (1 - 1 / (4 * n) + 1 / (21 * n * n));

  VectorXd shift = VectorXd::Zero(now.mean.size());
  MatrixXd scatter = MatrixXd::Zero(now.mean.size(), now.mean.size());
  for (Eigen::Index place = 0; place < now.weights.size(); ++place) {
    const VectorXd offset = now.offsets.col(static_cast<Eigen::Index>(best_first[place]));
    shift += now.weights[place] * offset;
    scatter += now.weights[place] * offset.lazyProduct(offset.transpose());
  }
  // The paths use the move as the cube limited it, so a face doesn't widen the search.
  const VectorXd mean = into_cube(now.mean + now.step * shift);
  shift = (mean - now.mean) / now.step;
  now.mean = mean;

  const VectorXd along_axes = now.axes.transpose().lazyProduct(shift).cwiseQuotient(now.lengths);
  now.step_path = (1 - c_sigma) * now.step_path +
                  std::sqrt(c_sigma * (2 - c_sigma) * mu) * now.axes.lazyProduct(along_axes);
  const double length = now.step_path.norm() / usual_length;
  const bool is_steady =
      length / std::sqrt(1 - std::pow(1 - c_sigma, 2 * ++now.generations)) < 1.4 + 2 / (n + 1);
  now.covariance_path *= 1 - c_c;
  if (is_steady) now.covariance_path += std::sqrt(c_c * (2 - c_c) * mu) * shift;
  now.covariance *= 1 - c_1 - c_mu + (is_steady ? 0 : c_1 * c_c * (2 - c_c));
  now.covariance +=
      c_1 * now.covariance_path.lazyProduct(now.covariance_path.transpose()) + c_mu * scatter;

  const Eigen::SelfAdjointEigenSolver<MatrixXd> solver(now.covariance);
  now.axes = solver.eigenvectors();
  now.lengths = solver.eigenvalues().cwiseMax(kLeastVariance).cwiseSqrt();
  now.step = std::clamp(now.step * std::exp(c_sigma / d_sigma * (length - 1)), kLeastVariance,
                        kWidestSpread / now.lengths.maxCoeff());
}

}  // namespace playout
