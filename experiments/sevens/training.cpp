#include "experiments/sevens/training.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>

#include <Eigen/Core>

#include "experiments/sevens/bots/fault.hpp"

namespace playout {
namespace {

using sevens::Card;
using sevens::Policy;
using Weights = Training::Weights;
using Vector = Eigen::Array<double, Policy::kFeatures, 1>;

/// A policy's whole-number weights are this many to a unit of log-odds.
constexpr double kPointsPerLogOdds = 6;
/// A gradient is tallied in fixed point, as a two's-complement count of these parts of 1.
constexpr double kGradientParts = 1 << 16;
/// In a tally, the gradient comes first.
constexpr int kWins = Policy::kFeatures;
constexpr int kExplorerWins = kWins + 1;
/// Only if means are compared.
constexpr int kCosts = kExplorerWins + 1;
constexpr int kSquaredCosts = kCosts + 1;

/// The gradient of the log of the chance of one game's choices.
using Trace = std::array<std::int32_t, Policy::kFeatures>;

class Explorer : public sevens::Player {
 public:
  /// `odds` has the exponential of each weight.
  Explorer(const Weights& odds, Trace& trace) : odds_(odds), trace_(trace) {}

  sevens::Move choose(const sevens::View& view, sevens::SeatStream& luck) override {
    if (view.playable == view.playable.first()) return view.playable.first();

    std::array<Policy::Features, sevens::kMostPlayable> features{};
    std::array<double, sevens::kMostPlayable> odds{};
    int count = 0;
    double total = 0;
    for (const Card card : view.playable) {
      features[count] = Policy::features(card, view.hand, view.rules);
      odds[count] = 1;
      for (const int feature : features[count]) odds[count] *= odds_[feature];
      total += odds[count++];
    }

    int chosen = 0;
    double rest = total * static_cast<double>(luck.bits() >> 11) * 0x1p-53;
    while (chosen < count - 1 && rest >= odds[chosen]) rest -= odds[chosen++];

    // The parts that the others lose go to the chosen card, so that rounding favours none.
    for (int i = 0; i < count; ++i) {
      const auto parts = static_cast<std::int32_t>(kGradientParts * odds[i] / total);
      for (const int feature : features[i]) trace_[feature] -= parts;
      for (const int feature : features[chosen]) trace_[feature] += parts;
    }
    return view.playable.nth(chosen);
  }

 private:
  const Weights& odds_;
  Trace& trace_;
};

class TrainingWorker {
 public:
  /// The one contestant of `trial` is the policy as it stands.
  TrainingWorker(const Trial& trial, const Weights& odds, std::uint64_t first_game)
      : trial_(trial),
        first_game_(first_game),
        explorer_(sevens::played_by([&] { return std::make_unique<Explorer>(odds, trace_); })),
        policy_engine_(trial.make_engine(trial.contestants.front())),
        explorer_engine_(trial.make_engine(explorer_)) {}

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
    lineup[seat] = &explorer_;
    for (std::size_t i = 0; i < games.count; ++i) {
      trace_.fill(0);
      explorer_engine_->play(lineup, {games[i], 1}, explored_);
      const int policy_won = baseline_.winner(i) == seat ? 1 : 0;
      const int explorer_won = explored_.winner(0) == seat ? 1 : 0;
      counts[kWins] += policy_won;
      counts[kExplorerWins] += explorer_won;
      std::int64_t gain = explorer_won - policy_won;
      if (has_means) {
        const std::int64_t cost = record_of(baseline_, i, seat).cost(trial_.rules);
        counts[kCosts] += cost;
        counts[kSquaredCosts] += cost * cost;
        gain = cost - record_of(explored_, 0, seat).cost(trial_.rules);
      }
      if (gain == 0) continue;
      for (int feature = 0; feature < Policy::kFeatures; ++feature) {
        counts[feature] += static_cast<std::uint64_t>(gain * trace_[feature]);
      }
    }
  }

  const Trial& trial_;
  std::uint64_t first_game_;
  Trace trace_{};
  sevens::Strategy explorer_;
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
  Weights odds;
  Vector::Map(odds.data()) = Vector::Map(weights_.data()).exp();

  const bool has_means = compares_means(trial_.rules);
  const auto make_worker = [&]() -> Worker {
    const auto worker =
        std::make_shared<TrainingWorker>(trial_, odds, kFirstPracticeGame + games_played_);
    return [worker](Chunk& chunk) { worker->play(chunk); };
  };
  const Milestones milestones =
      driver.run({.items = games,
                  .unit = "games",
                  .empty = {std::vector<std::uint64_t>(has_means ? kSquaredCosts + 1 : kCosts)},
                  .make_worker = make_worker});
  games_played_ += games;

  const std::vector<std::uint64_t>& counts = milestones.back().tally.counts;
  Weights gradient;
  for (int feature = 0; feature < Policy::kFeatures; ++feature) {
    gradient[feature] = static_cast<double>(static_cast<std::int64_t>(counts[feature])) /
                        kGradientParts / static_cast<double>(games);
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
