#include "sim/sevens/strategies/search.hpp"

#include <algorithm>
#include <cmath>

#include "sim/sevens/lookahead/rollouts.hpp"
#include "sim/sevens/strategies/learned.hpp"
#include "sim/sevens/vector/lane_layout.hpp"

namespace playout::sevens {
namespace {

/// A move is dropped once it trails by this many standard errors,
constexpr double kConviction = 2;
/// or would if the leader won this much more often: so small a gain is not worth the samples.
constexpr double kIndifference = 0.001;
/// Before any sample, the ranking's choice leads by this many wins.
constexpr int kHeadStart = 3;

/// Candidates that meet the same samples, round after round, until one is left.
class Race {
 public:
  Race(const View& view, Card favourite) : runners_(candidates_in(view)) {
    std::iter_swap(runners_.begin(), std::ranges::find(runners_, favourite, &Candidate::move));
    wins_[slot(runners_.front())] = kHeadStart;
  }

  bool is_over() const { return runners_.size() == 1; }

  const Candidate& leader() const {
    return *std::ranges::max_element(runners_, {},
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
    const int best = slot(leader());
    std::erase_if(runners_, [&](const Candidate& runner) { return is_beaten(slot(runner), best); });
  }

 private:
  static constexpr int kSlots = kMostPlayable + 1;

  /// A lane has one playable card at most, and a pass comes last.
  static int slot(const Candidate& runner) {
    return runner.move ? lane_of(*runner.move) : kSlots - 1;
  }

  int& disagreements(int first, int second) {
    return disagreements_[std::min(first, second)][std::max(first, second)];
  }

  bool is_beaten(int runner, int best) {
    const double lead = wins_[best] - wins_[runner] + kIndifference * samples_;
    return runner != best && lead >= kConviction * std::sqrt(disagreements(runner, best) + 1);
  }

  std::vector<Candidate> runners_;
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

    const Rollouts rollouts(view, *ranking_);
    Race race(view, favourite);
    for (int left = samples_; left > 0 && !race.is_over(); left -= kMostSamples) {
      race.run_round(rollouts, luck.bits(), std::min(left, kMostSamples));
    }
    return race.leader().move;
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
