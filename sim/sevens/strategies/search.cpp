#include "sim/sevens/strategies/search.hpp"

#include <algorithm>
#include <cmath>

#include "sim/sevens/lookahead/planning.hpp"
#include "sim/sevens/strategies/learned.hpp"
#include "sim/sevens/vector/lane_layout.hpp"

namespace playout::sevens {
namespace {

/// A move is dropped once it trails by this many standard errors.
constexpr double kLagToDrop = 2.5;
/// Before any sample, the first candidate leads by this many wins.
constexpr int kPriorLead = 3;

/// Screening keeps a move whose win rate trails by this much, since a better plan may close the
/// gap.
constexpr double kScreeningAllowance = 0.01;
constexpr int kScreeningSamples = 2 * kMostSamples;
/// The final comparison drops a move whose possible lead is too small to be worth more samples.
constexpr double kFinalAllowance = -0.001;
/// A change of plan is tried on the final comparison's samples divided by this.
constexpr int kPlanningDivisor = 16;

/// A pool has one deal for this many samples of the budget.
constexpr int kPoolDivisor = 4;

/// Roughly what a win is worth in the objective's units: wins, cards or pips.
int worth_of_win(Rules rules) {
  constexpr std::array kWorth = {1, 2, 16};
  return kWorth[static_cast<int>(rules.objective)];
}

/// Candidates that meet the same samples, round after round, until one is left.
class Elimination {
 public:
  Elimination(std::vector<Candidate> candidates, double allowance, Rules rules)
      : candidates_(std::move(candidates)), allowance_(allowance * worth_of_win(rules)) {
    wins_[slot(candidates_.front())] = kPriorLead * worth_of_win(rules);
  }

  /// Returns the candidates that are left, the leader first.
  std::vector<Candidate> run(const Rollouts& rollouts, int samples, SeatStream& luck) && {
    while (samples_ < samples && candidates_.size() > 1) {
      run_round(rollouts, luck.bits(), std::min(samples - samples_, kMostSamples));
    }
    std::iter_swap(candidates_.begin(), leader());
    return std::move(candidates_);
  }

 private:
  static constexpr int kSlots = kMostPlayable + 1;

  std::vector<Candidate>::iterator leader() {
    return std::ranges::max_element(
        candidates_, {}, [&](const Candidate& candidate) { return wins_[slot(candidate)]; });
  }

  void run_round(const Rollouts& rollouts, std::uint64_t key, int samples) {
    rollouts.play(key, samples, candidates_);
    samples_ += samples;
    for (auto candidate = candidates_.begin(); candidate != candidates_.end(); ++candidate) {
      wins_[slot(*candidate)] += candidate->total();
      for (auto rival = candidates_.begin(); rival != candidate; ++rival) {
        disagreements(slot(*candidate), slot(*rival)) += candidate->disagreements(*rival);
      }
    }
    const int best = slot(*leader());
    std::erase_if(candidates_,
                  [&](const Candidate& candidate) { return is_beaten(slot(candidate), best); });
  }

  /// A number for the candidate's move: its lane, which has one playable card at most, or 8 for a
  /// pass.
  static int slot(const Candidate& candidate) {
    return candidate.move ? lane_of(*candidate.move) : kSlots - 1;
  }

  double& disagreements(int first, int second) {
    return disagreements_[std::min(first, second)][std::max(first, second)];
  }

  bool is_beaten(int candidate, int best) {
    const double lead = wins_[best] - wins_[candidate] - allowance_ * samples_;
    return candidate != best && lead >= kLagToDrop * std::sqrt(disagreements(candidate, best) + 1);
  }

  std::vector<Candidate> candidates_;
  double allowance_;
  int samples_ = 0;
  std::array<double, kSlots> wins_{};
  std::array<std::array<double, kSlots>, kSlots> disagreements_{};
};

class Searcher : public Player {
 public:
  Searcher(Strategy base, int samples, std::vector<Strategy> against)
      : base_(std::move(base)), samples_(samples), against_(std::move(against)) {}

  Move choose(const View& view, SeatStream& luck) override {
    const Ranking& ranking = *base_.ranking();
    const Card favourite = ranking.best(view.playable, view.hand);
    if (view.playable == favourite && !view.may_pass) return favourite;

    Rollouts rollouts(view, model_of(against_));
    int samples = samples_;
    if (!rollouts.is_exact()) {
      samples = std::max(samples_ / kPoolDivisor / kSampleBlock, 1) * kSampleBlock;
      rollouts = rollouts.with_pool(luck.bits(), samples);
    }
    std::vector<Candidate> moves = candidates_in(view, ranking);
    std::iter_swap(moves.begin(), std::ranges::find(moves, favourite, &Candidate::move));
    const int planning_rounds = samples_ / kPlanningDivisor / kMostSamples;
    if (planning_rounds > 0) {
      moves = Elimination(std::move(moves), kScreeningAllowance, view.rules)
                  .run(rollouts, kScreeningSamples, luck);
      if (moves.size() == 1) return moves.front().move;
      improve_plans(moves, rollouts, luck.bits(), planning_rounds);
    }
    moves = Elimination(std::move(moves), kFinalAllowance, view.rules).run(rollouts, samples, luck);
    return moves.front().move;
  }

 private:
  /// The ranking that every plan starts from.
  Strategy base_;
  int samples_;
  std::vector<Strategy> against_;
};

}  // namespace

OpponentModel model_of(const std::vector<Strategy>& opponents) {
  OpponentModel model{};
  for (std::size_t other = 0; other < model.size() && !opponents.empty(); ++other) {
    model[other] = opponents[other % opponents.size()].ranking();
  }
  return model;
}

Strategy search(Rules rules, std::uint64_t samples, const std::vector<Strategy>& against) {
  const auto blocks = static_cast<int>((samples + kSampleBlock - 1) / kSampleBlock);
  return played_by([base = learned(rules), blocks, against] {
    return std::make_unique<Searcher>(base, blocks * kSampleBlock, against);
  });
}

}  // namespace playout::sevens
