#include "experiments/studies/sevens_trial.hpp"

#include <algorithm>
#include <memory>
#include <numeric>

#include "sim/sevens/scalar_engine.hpp"
#include "sim/sevens/vector_engine.hpp"

namespace playout {
namespace {

using sevens::Games;
using sevens::VectorEngine;
using Bytes = std::vector<std::uint8_t>;

/// Games handed to an engine at once: few enough that their outcomes stay in the cache.
constexpr std::size_t kGamesAtOnce = 2048;
constexpr std::uint64_t kWidestVector = 64;

bool uses_vectors(const Trial& trial, const sevens::Strategy& contestant) {
  return trial.engine != EngineChoice::kScalar && VectorEngine::can_play(contestant) &&
         std::ranges::all_of(trial.opponents, VectorEngine::can_play);
}

std::uint32_t sum(const Bytes& bytes) { return std::accumulate(bytes.begin(), bytes.end(), 0U); }

/// The games in which neither had a card left.
std::uint32_t count_shared_wins(const Bytes& first_left, const Bytes& second_left) {
  std::uint16_t wins = 0;
  for (std::size_t i = 0; i < first_left.size(); ++i) {
    wins += (first_left[i] | second_left[i]) == 0 ? 1 : 0;
  }
  return wins;
}

class TrialWorker {
 public:
  /// Each contestant has an engine, and so opponents, of its own: none meets a deal twice.
  explicit TrialWorker(const Trial& trial) : trial_(trial), cards_left_(trial.contestants.size()) {
    for (const sevens::Strategy& contestant : trial.contestants) {
      if (uses_vectors(trial, contestant)) {
        engines_.push_back(std::make_shared<VectorEngine>(trial.rules, trial.seed));
      } else {
        engines_.push_back(std::make_shared<sevens::ScalarEngine>(trial.rules, trial.seed));
      }
    }
  }

  /// Games with the contestant in the same seat go together, so that a seat has one strategy.
  void operator()(Chunk& chunk) {
    const auto players = static_cast<std::uint64_t>(trial_.rules.players);
    for (std::uint64_t begin = chunk.begin; begin < chunk.end; begin += kGamesAtOnce * players) {
      const std::uint64_t end = std::min(chunk.end, begin + kGamesAtOnce * players);
      for (std::uint64_t first = begin; first < std::min(end, begin + players); ++first) {
        play({first, (end - first + players - 1) / players, players}, chunk.tally.counts);
      }
    }
  }

 private:
  void play(Games games, std::vector<std::uint64_t>& counts) {
    const TrialLayout layout{engines_.size()};
    const auto seat = static_cast<int>(games.first % games.stride);
    for (std::size_t contestant = 0; contestant < engines_.size(); ++contestant) {
      engines_[contestant]->play(trial_.lineup(contestant, seat), games, outcomes_);
      const Bytes& left = cards_left_[contestant] = outcomes_.cards_left[seat];
      counts[TrialLayout::wins(contestant, seat)] += count_shared_wins(left, left);
      counts[TrialLayout::cards_left(contestant)] += sum(left);
      counts[TrialLayout::passes(contestant)] += sum(outcomes_.passes[seat]);
      for (std::size_t earlier = 0; earlier < contestant; ++earlier) {
        counts[layout.shared_wins(contestant, earlier)] +=
            count_shared_wins(left, cards_left_[earlier]);
      }
    }
  }

  const Trial& trial_;
  std::vector<std::shared_ptr<sevens::Engine>> engines_;
  sevens::Outcomes outcomes_;
  std::vector<Bytes> cards_left_;
};

}  // namespace

sevens::Lineup Trial::lineup(std::size_t contestant, int seat) const {
  sevens::Lineup lineup(rules.players, &contestants[contestant]);
  for (int step = 1; step < rules.players; ++step) {
    lineup[(seat + step) % rules.players] = &opponents[step - 1];
  }
  return lineup;
}

Work trial_work(const Trial& trial, std::uint64_t games) {
  const bool all_vectors = std::ranges::all_of(
      trial.contestants,
      [&](const sevens::Strategy& strategy) { return uses_vectors(trial, strategy); });
  return {.items = games,
          .unit = "games",
          .units_per_item = static_cast<double>(trial.contestants.size()),
          .grain = all_vectors ? kWidestVector * trial.rules.players : 1,
          .empty = {std::vector<std::uint64_t>(TrialLayout{trial.contestants.size()}.size())},
          .make_worker = [&trial] { return TrialWorker(trial); }};
}

std::uint64_t TrialScore::wins(std::size_t contestant) const {
  std::uint64_t total = 0;
  for (int seat = 0; seat < players_; ++seat) total += wins_in(contestant, seat);
  return total;
}

PairedWins TrialScore::pair(std::size_t first, std::size_t second) const {
  const std::uint64_t both =
      count(layout_.shared_wins(std::max(first, second), std::min(first, second)));
  return {games(), wins(first) - both, wins(second) - both};
}

}  // namespace playout
