#include "sim/sevens/strategies/search.hpp"

#include <algorithm>
#include <cmath>

#include "sim/sevens/lookahead/planning.hpp"
#include "sim/sevens/strategies/learned.hpp"
#include "sim/sevens/vector/lane_layout.hpp"

namespace playout::sevens {
namespace {

/// A move is dropped once it trails by this many standard errors.
constexpr double kConviction = 2.5;
/// Before any sample, the first candidate leads by this many wins.
constexpr int kHeadStart = 3;

/// The heat keeps a move that trails by this much of a win rate, which a better plan may make up.
constexpr double kHeatAllowance = 0.01;
constexpr int kHeatSamples = 2 * kMostSamples;
/// The final drops one that can lead by no more than this: such a gain is not worth the samples.
constexpr double kFinalAllowance = -0.001;
/// A change of plan is tried on this many times fewer samples than the final may take.
constexpr int kPlanningThrift = 16;

/// Candidates that meet the same samples, round after round, until one is left.
class Race {
 public:
  Race(std::vector<Candidate> runners, double allowance)
      : runners_(std::move(runners)), allowance_(allowance) {
    wins_[slot(runners_.front())] = kHeadStart;
  }

  /// Returns those still running, the leader first.
  std::vector<Candidate> run(const Rollouts& rollouts, int samples, SeatStream& luck) && {
    while (samples_ < samples && runners_.size() > 1) {
      run_round(rollouts, luck.bits(), std::min(samples - samples_, kMostSamples));
    }
    std::iter_swap(runners_.begin(), leader());
    return std::move(runners_);
  }

 private:
  static constexpr int kSlots = kMostPlayable + 1;

  std::vector<Candidate>::iterator leader() {
    return std::ranges::max_element(runners_, {},
                                    [&](const Candidate& runner) { return wins_[slot(runner)]; });
  }

  void run_round(const Rollouts& rollouts, std::uint64_t key, int samples) {
    rollouts.play(key, samples, runners_);
    samples_ += samples;
    for (auto runner = runners_.begin(); runner != runners_.end(); ++runner) {
      wins_[slot(*runner)] += runner->wins();
      for (auto rival = runners_.begin(); rival != runner; ++rival) {
        disagreements(slot(*runner), slot(*rival)) += runner->disagreements(*rival);
      }
    }
    const int best = slot(*leader());
    std::erase_if(runners_, [&](const Candidate& runner) { return is_beaten(slot(runner), best); });
  }

  /// A lane has one playable card at most, and a pass comes last.
  static int slot(const Candidate& runner) {
    return runner.move ? lane_of(*runner.move) : kSlots - 1;
  }

  int& disagreements(int first, int second) {
    return disagreements_[std::min(first, second)][std::max(first, second)];
  }

  bool is_beaten(int runner, int best) {
    const double lead = wins_[best] - wins_[runner] - allowance_ * samples_;
    return runner != best && lead >= kConviction * std::sqrt(disagreements(runner, best) + 1);
  }

  std::vector<Candidate> runners_;
  double allowance_;
  int samples_ = 0;
  std::array<int, kSlots> wins_{};
  std::array<std::array<int, kSlots>, kSlots> disagreements_{};
};

class Searcher : public Player {
 public:
  Searcher(std::shared_ptr<const Ranking> ranking, int samples)
      : ranking_(std::move(ranking)), samples_(samples) {}

  Move choose(const View& view, SeatStream& luck) override {
    const Card favourite = ranking_->best(view.playable, view.hand);
    if (view.playable == favourite && !view.may_pass) return favourite;

    const Rollouts rollouts(view);
    std::vector<Candidate> moves = candidates_in(view, *ranking_);
    std::iter_swap(moves.begin(), std::ranges::find(moves, favourite, &Candidate::move));
    const int planning_rounds = samples_ / kPlanningThrift / kMostSamples;
    if (planning_rounds > 0) {
      moves = Race(std::move(moves), kHeatAllowance).run(rollouts, kHeatSamples, luck);
      if (moves.size() == 1) return moves.front().move;
      const std::uint64_t key = luck.bits();
      for (Candidate& move : moves) improve_plan(move, rollouts, key, planning_rounds);
    }
    return Race(std::move(moves), kFinalAllowance).run(rollouts, samples_, luck).front().move;
  }

 private:
  std::shared_ptr<const Ranking> ranking_;
  int samples_;
};

}  // namespace

Strategy search(Rules rules, std::uint64_t samples) {
  const auto blocks = static_cast<int>((samples + kSampleBlock - 1) / kSampleBlock);
  return {.make_player = [ranking = learned(rules).ranking, blocks] {
    return std::make_unique<Searcher>(ranking, blocks * kSampleBlock);
  }};
}

}  // namespace playout::sevens
