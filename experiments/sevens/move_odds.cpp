#include "experiments/sevens/move_odds.hpp"

#include "experiments/sevens/game.hpp"
#include "sim/sevens/lookahead/planning.hpp"

namespace playout {

using sevens::Candidate;

MoveOdds::MoveOdds(const sevens::View& view, const sevens::Ranking& base,
                   const sevens::OpponentModel& model, std::uint64_t seed, int planning_rounds)
    : scoring_(sevens_scoring(view.rules)),
      rollouts_(view, model),
      seed_(seed),
      candidates_(candidates_in(view, base)) {
  if (scoring_.lower_is_better) zero_.scores.fill(sevens::top_score(view.rules));
  // Far from the rounds that judge the plans.
  const std::uint64_t planning_key = game_key(seed, UINT64_MAX);
  constexpr int kMostPooledRounds = 16;
  if (!rollouts_.is_exact()) planning_rounds = std::min(planning_rounds, kMostPooledRounds);
  const sevens::Rollouts pooled =
      rollouts_.with_pool(planning_key, planning_rounds * sevens::kMostSamples);
  for (Candidate& move : candidates_) improve_plan(move, pooled, planning_key, planning_rounds);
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

Estimate MoveOdds::loss(const Tally& tally, std::size_t first, std::size_t second,
                        double confidence) const {
  if (first == second) return {};
  return scoring_.scale(confidence).difference(scores(tally).lead(first, second));
}

}  // namespace playout
