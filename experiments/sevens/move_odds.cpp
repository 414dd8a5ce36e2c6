#include "experiments/sevens/move_odds.hpp"

#include <algorithm>

#include "experiments/compare/trial.hpp"
#include "experiments/sevens/game.hpp"
#include "sim/sevens/lookahead/planning.hpp"

namespace playout {

using sevens::Candidate;

MoveOdds::MoveOdds(const sevens::View& view, const sevens::Ranking& base,
                   const sevens::OpponentModel& model, std::uint64_t seed, int planning_rounds)
    : scoring_(sevens_scoring(view.rules)),
      rollouts_(view, model),
      seed_(seed),
      candidates_(candidates_in(view, base)),
      design_effects_(candidates_.size(), std::vector(candidates_.size(), 1.0)) {
  if (scoring_.lower_is_better) zero_.scores.fill(sevens::top_score(view.rules));
  // No round that judges the plans has this number.
  const std::uint64_t planning_key = game_key(seed, UINT64_MAX);
  constexpr int kMostPooledRounds = 16;
  if (!rollouts_.is_exact()) planning_rounds = std::min(planning_rounds, kMostPooledRounds);
  const sevens::Rollouts pooled =
      rollouts_.with_pool(planning_key, planning_rounds * sevens::kMostSamples);
  improve_plans(candidates_, pooled, planning_key, planning_rounds);
}

std::vector<sevens::Move> MoveOdds::moves() const { return list_of(candidates_, &Candidate::move); }

void MoveOdds::count(std::uint64_t begin, std::uint64_t end, Tally& tally) const {
  const TallyPart objective(scoring_.measures[scoring_.objective]);
  const int total_at_zero = zero_.total();
  std::vector<Candidate> played = candidates_;
  for (std::uint64_t round = begin; round < end; ++round) {
    rollouts_.play(game_key(seed_, round), sevens::kMostSamples, played);
    for (std::size_t i = 0; i < played.size(); ++i) {
      objective.add(tally, i, 0,
                    {sevens::kMostSamples, std::abs(played[i].total() - total_at_zero),
                     played[i].disagreements(zero_)});
      for (std::size_t other = 0; other < i; ++other)
        add_squared_gaps(tally, i, other, played[i].disagreements(played[other]));
    }
  }
}

// Each round has a chain of its own, so the rounds' sums are independent. Their variance is set
// against the variance that they would have if the samples within a round were independent too.
void MoveOdds::measure_correlation() {
  if (rollouts_.is_exact()) return;
  constexpr std::uint64_t kRounds = 64;
  // A variance from so few rounds is uncertain, and too low a one costs more than too high a one.
  constexpr double kMargin = 1.1;
  std::vector<Tally> rounds(kRounds);
  for (std::uint64_t i = 0; i < kRounds; ++i)
    count(kFirstPracticeGame + i, kFirstPracticeGame + i + 1, rounds[i]);
  for (std::size_t i = 0; i < candidates_.size(); ++i) {
    for (std::size_t other = 0; other <= i; ++other) {
      double sum = 0;
      double squares = 0;
      double squared_sums = 0;
      for (const Tally& round : rounds) {
        const Sample own =
            other == i ? scores(round).of(i).objective : Sample(scores(round).pair(i, other));
        sum += own.sum;
        squares += own.squares;
        squared_sums += own.sum * own.sum;
      }
      const double ratio =
          estimate_mean(sum, squared_sums, kRounds, 0).std_error /
          estimate_mean(sum, squares, kRounds * sevens::kMostSamples, 0).std_error /
          sevens::kMostSamples;
      // The ratio is NaN if all the samples were alike.
      design_effects_[i][other] = design_effects_[other][i] = kMargin * std::fmax(1, ratio * ratio);
    }
  }
}

Score MoveOdds::score(const Tally& tally, std::size_t move) const {
  Score score = scores(tally).of(move);
  score.objective.design_effect = design_effects_[move][move];
  return score;
}

Estimate MoveOdds::loss(const Tally& tally, std::size_t first, std::size_t second,
                        double confidence) const {
  if (first == second) return {};
  PairedSample lead = scores(tally).lead(first, second);
  lead.design_effect = design_effects_[first][second];
  return scoring_.scale(confidence).difference(lead);
}

Verdict MoveOdds::judge(sevens::Move played, std::uint64_t rounds, double confidence,
                        bool needs_interval) {
  const std::size_t own =
      std::ranges::find(candidates_, played, &Candidate::move) - candidates_.begin();
  Tally choosing;
  count(0, rounds, choosing);
  const std::size_t best = scores(choosing).ranked(candidates_.size()).front();
  if (loss(choosing, best, own, confidence).value == 0) return {played};

  if (needs_interval) measure_correlation();
  Tally measuring;
  count(rounds, 2 * rounds, measuring);
  return {candidates_[best].move, loss(measuring, best, own, confidence)};
}

}  // namespace playout
