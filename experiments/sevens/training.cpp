#include "experiments/sevens/training.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>

#include <Eigen/Core>

#include "experiments/plugins/fault.hpp"
#include "experiments/sevens/explorer.hpp"
#include "experiments/sevens/game.hpp"

namespace playout {
namespace {

using sevens::Policy;
using Weights = Training::Weights;
using Vector = Eigen::Array<double, Policy::kFeatures, 1>;

/// A policy's weights are whole numbers of points. This many points make 1 in log-odds.
constexpr double kPointsPerLogOdds = 6;
/// The two players' indices in a tally. The tally's `counts` hold the gradient.
constexpr std::size_t kPolicy = 0;
constexpr std::size_t kExplorer = 1;

/// The games in one batch of the explorer. They are few enough for their positions to stay in the
/// processor's cache.
constexpr std::size_t kExploredAtOnce = 512;

class TrainingWorker {
 public:
  /// The only contestant of `trial` is the current policy.
  TrainingWorker(const Trial& trial, const CardOdds& odds, std::uint64_t first_game)
      : trial_(trial),
        first_game_(first_game),
        game_(game_of(trial)),
        scoring_(game_.scoring()),
        explorer_(odds),
        policy_engine_(game_.engine_for(lineup_for(0, false))),
        explorer_engine_(game_.engine_for(lineup_for(0, true))) {}

  void play(Chunk& chunk) try {
    for (const Games games :
         batches_of(first_game_ + chunk.begin, first_game_ + chunk.end, game_.seats())) {
      play(games, chunk.tally);
    }
  } catch (BotFault& error) {
    // The game can't be replayed, since its policy exists only in this round.
    error.forget_game();
    throw;
  }

 private:
  sevens::Lineup lineup_for(int seat, bool explores) const {
    sevens::Lineup lineup = sevens_lineup(trial_.lineup(0, seat));
    if (explores) lineup[seat] = &explorer_.strategy();
    return lineup;
  }

  void play(Games games, Tally& tally) {
    const auto seat = static_cast<int>(games.first % games.stride);
    const std::size_t objective = scoring_.objective;
    baseline_.seats_with_pips = explored_.seats_with_pips = objective == kPipsLeft ? 1U << seat : 0;
    policy_engine_->play(lineup_for(seat, false), games, baseline_);
    const auto cost = [&](const sevens::Outcomes& outcomes, std::size_t game) -> std::int64_t {
      if (objective == kPipsLeft) return outcomes.pips_left[seat][game];
      return std::min<int>(outcomes.cards_left[seat][game], objective == kWin ? 1 : sevens::kCards);
    };
    const auto add_wins = [&](std::size_t player, const std::vector<std::uint8_t>& cards_left) {
      TallyPart(scoring_.measures[kWin])
          .add(tally, player, 0,
               sums_of_wins(cards_left.size(), std::ranges::count(cards_left, 0)));
    };
    add_wins(kPolicy, baseline_.cards_left[seat]);
    if (objective != kWin) {
      TallyPart(scoring_.measures[objective])
          .add(tally, kPolicy, 0,
               objective == kPipsLeft ? sums_of(baseline_.pips_left[seat])
                                      : sums_of(baseline_.cards_left[seat]));
    }

    const sevens::Lineup lineup = lineup_for(seat, true);
    // The scalar engine plays one game at a time.
    const std::size_t batch = game_.uses_vectors(lineup) ? kExploredAtOnce : 1;
    for (std::size_t first = 0; first < games.count; first += batch) {
      const Games part{games[first], std::min(batch, games.count - first), games.stride};
      explorer_.begin(game_.seed(), part, seat);
      explorer_engine_->play(lineup, part, explored_);
      add_wins(kExplorer, explored_.cards_left[seat]);
      gains_.resize(part.count);
      for (std::size_t i = 0; i < part.count; ++i)
        gains_[i] = cost(baseline_, first + i) - cost(explored_, i);
      explorer_.reinforce(gains_, tally.counts);
    }
  }

  const Trial& trial_;
  std::uint64_t first_game_;
  const SevensGame& game_;
  Scoring scoring_;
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
  const sevens::Rules rules = game_of(trial_).rules();
  trial_.contestants.assign(1, policy().strategy(rules));
  Weights feature_odds;
  Vector::Map(feature_odds.data()) = Vector::Map(weights_.data()).exp();
  const CardOdds odds(rules, feature_odds);

  const auto make_worker = [&]() -> Worker {
    const auto worker =
        std::make_shared<TrainingWorker>(trial_, odds, kFirstPracticeGame + games_played_);
    return [worker](Chunk& chunk) { worker->play(chunk); };
  };
  const Milestones milestones =
      driver.run({.items = games,
                  .unit = "games",
                  .grain = trial_.grain(rules.players),
                  .empty = {std::vector<std::uint64_t>(Policy::kFeatures)},
                  .make_worker = make_worker});
  games_played_ += games;

  const std::vector<std::uint64_t>& counts = milestones.back().tally.counts;
  Weights gradient;
  for (int feature = 0; feature < Policy::kFeatures; ++feature) {
    gradient[feature] = static_cast<double>(static_cast<std::int64_t>(counts[feature])) /
                        Explorer::kGradientParts / static_cast<double>(games);
  }
  adam_step(gradient, step);
  const Scores scores(sevens_scoring(rules), milestones.back().tally);
  return {scores.of(kPolicy), scores.of(kExplorer).win.mean()};
}

/// Adam (Kingma and Ba, 2015) moves the weights of rare features as fast as those of common
/// features.
void Training::adam_step(const Weights& gradient, double step) {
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
  mean_correction_ += (1 - kMeanMemory) * (1 - mean_correction_);
  square_correction_ += (1 - kSquareMemory) * (1 - square_correction_);
  weights +=
      step * mean / mean_correction_ / ((mean_square / square_correction_).sqrt() + kLeastScale);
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
