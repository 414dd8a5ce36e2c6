#include "experiments/sevens/training.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>

#include <Eigen/Core>

#include "experiments/plugins/fault.hpp"
#include "experiments/sevens/explorer.hpp"

namespace playout {
namespace {

using sevens::Policy;
using Weights = Training::Weights;
using Vector = Eigen::Array<double, Policy::kFeatures, 1>;

/// A policy's whole-number weights are this many to a unit of log-odds.
constexpr double kPointsPerLogOdds = 6;
/// In a tally, the gradient comes first.
constexpr int kWins = Policy::kFeatures;
constexpr int kExplorerWins = kWins + 1;
/// Only if means are compared.
constexpr int kCosts = kExplorerWins + 1;
constexpr int kSquaredCosts = kCosts + 1;

/// Few enough that their positions stay in the cache.
constexpr std::size_t kExploredAtOnce = 512;

class TrainingWorker {
 public:
  /// The one contestant of `trial` is the policy as it stands.
  TrainingWorker(const Trial& trial, const CardOdds& odds, std::uint64_t first_game)
      : trial_(trial),
        first_game_(first_game),
        explorer_(odds),
        policy_engine_(trial.make_engine(trial.contestants.front())),
        explorer_engine_(trial.make_engine(explorer_.strategy())) {}

  void play(Chunk& chunk) try {
    for (const sevens::Games games :
         batches_of(first_game_ + chunk.begin, first_game_ + chunk.end, trial_.rules.players)) {
      play(games, chunk.tally.counts);
    }
  } catch (BotFault& error) {
    // The game had a policy of only this round.
    error.forget_game();
    throw;
  }

 private:
  void play(sevens::Games games, std::vector<std::uint64_t>& counts) {
    const auto seat = static_cast<int>(games.first % games.stride);
    sevens::Lineup lineup = trial_.lineup(0, seat);
    const bool has_means = compares_means(trial_.rules);
    baseline_.seats_with_pips = explored_.seats_with_pips = has_means ? 1U << seat : 0;
    policy_engine_->play(lineup, games, baseline_);
    lineup[seat] = &explorer_.strategy();
    const auto cost = [&](const sevens::Outcomes& outcomes, std::size_t game) -> std::int64_t {
      if (has_means) return record_of(outcomes, game, seat).cost(trial_.rules);
      return outcomes.cards_left[seat][game] == 0 ? 0 : 1;
    };
    // The scalar engine's batch is one game.
    const std::size_t batch = trial_.uses_vectors(explorer_.strategy()) ? kExploredAtOnce : 1;
    for (std::size_t first = 0; first < games.count; first += batch) {
      const sevens::Games part{games[first], std::min(batch, games.count - first), games.stride};
      explorer_.begin(trial_.seed, part, seat);
      explorer_engine_->play(lineup, part, explored_);
      gains_.resize(part.count);
      for (std::size_t i = 0; i < part.count; ++i) {
        const std::int64_t policy_cost = cost(baseline_, first + i);
        gains_[i] = policy_cost - cost(explored_, i);
        counts[kWins] += baseline_.cards_left[seat][first + i] == 0 ? 1 : 0;
        counts[kExplorerWins] += explored_.cards_left[seat][i] == 0 ? 1 : 0;
        if (!has_means) continue;
        counts[kCosts] += policy_cost;
        counts[kSquaredCosts] += policy_cost * policy_cost;
      }
      explorer_.reinforce(gains_, counts);
    }
  }

  const Trial& trial_;
  std::uint64_t first_game_;
  Explorer explorer_;
  std::vector<std::int64_t> gains_;
  std::unique_ptr<sevens::Engine> policy_engine_;
  std::unique_ptr<sevens::Engine> explorer_engine_;
  sevens::Outcomes baseline_;
  sevens::Outcomes explored_;
};

}  // namespace

Training::Training(Trial trial, const Policy& start) : trial_(std::move(trial)) {
  std::ranges::transform(start.weights, weights_.begin(),
                         [](int points) { return points / kPointsPerLogOdds; });
}

Training::Round Training::improve(Driver& driver, std::uint64_t games, double step) {
  trial_.contestants = {policy().strategy(trial_.rules)};
  Weights feature_odds;
  Vector::Map(feature_odds.data()) = Vector::Map(weights_.data()).exp();
  const CardOdds odds(trial_.rules, feature_odds);

  const bool has_means = compares_means(trial_.rules);
  const auto make_worker = [&]() -> Worker {
    const auto worker =
        std::make_shared<TrainingWorker>(trial_, odds, kFirstPracticeGame + games_played_);
    return [worker](Chunk& chunk) { worker->play(chunk); };
  };
  const Milestones milestones =
      driver.run({.items = games,
                  .unit = "games",
                  .grain = grain_of(trial_, trial_.rules.players),
                  .empty = {std::vector<std::uint64_t>(has_means ? kSquaredCosts + 1 : kCosts)},
                  .make_worker = make_worker});
  games_played_ += games;

  const std::vector<std::uint64_t>& counts = milestones.back().tally.counts;
  Weights gradient;
  for (int feature = 0; feature < Policy::kFeatures; ++feature) {
    gradient[feature] = static_cast<double>(static_cast<std::int64_t>(counts[feature])) /
                        Explorer::kGradientParts / static_cast<double>(games);
  }
  climb(gradient, step);
  return {
      {games, counts[kWins], has_means ? counts[kCosts] : 0, has_means ? counts[kSquaredCosts] : 0},
      counts[kExplorerWins]};
}

/// Adam (Kingma and Ba, 2015), which moves the weights of rare features as fast as the others.
void Training::climb(const Weights& gradient, double step) {
  constexpr double kMeanMemory = 0.7;
  constexpr double kSquareMemory = 0.95;
  constexpr double kLeastScale = 1e-9;
  constexpr double kLimit = sevens::Ranking::kHighestScore / kPointsPerLogOdds;

  const auto slope = Vector::Map(gradient.data());
  auto mean = Vector::Map(mean_.data());
  auto mean_square = Vector::Map(mean_square_.data());
  auto weights = Vector::Map(weights_.data());
  mean += (1 - kMeanMemory) * (slope - mean);
  mean_square += (1 - kSquareMemory) * (slope.square() - mean_square);
  mean_of_one_ += (1 - kMeanMemory) * (1 - mean_of_one_);
  mean_square_of_one_ += (1 - kSquareMemory) * (1 - mean_square_of_one_);
  weights +=
      step * mean / mean_of_one_ / ((mean_square / mean_square_of_one_).sqrt() + kLeastScale);
  weights = weights.min(kLimit).max(-kLimit);
}

Policy Training::policy() const {
  Policy policy;
  std::ranges::transform(weights_, policy.weights.begin(), [](double weight) {
    return static_cast<int>(std::lround(weight * kPointsPerLogOdds));
  });
  return policy;
}

}  // namespace playout
