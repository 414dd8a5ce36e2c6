#include "experiments/sevens/move_odds.hpp"

#include "base/lists.hpp"
#include "sim/sevens/lookahead/planning.hpp"

namespace playout {

using sevens::Candidate;

constexpr int kTopScore = sevens::top_score({.objective = sevens::Objective::kCardsLeft});

MoveOdds::MoveOdds(const sevens::View& view, const sevens::Ranking& base,
                   const sevens::OpponentModel& model, std::uint64_t seed, int planning_rounds)
    : has_means_(view.rules.objective != sevens::Objective::kWins),
      rollouts_(view, model),
      seed_(seed),
      candidates_(candidates_in(view, base)) {
  // Far from the rounds that judge the plans.
  const std::uint64_t planning_key = game_key(seed, UINT64_MAX);
  constexpr int kMostPooledRounds = 16;
  if (!rollouts_.is_exact()) planning_rounds = std::min(planning_rounds, kMostPooledRounds);
  const sevens::Rollouts pooled =
      rollouts_.with_pool(planning_key, planning_rounds * sevens::kMostSamples);
  for (Candidate& move : candidates_) improve_plan(move, pooled, planning_key, planning_rounds);
}

std::vector<sevens::Move> MoveOdds::moves() const { return list_of(candidates_, &Candidate::move); }

std::vector<std::uint64_t> MoveOdds::no_counts() const {
  return std::vector<std::uint64_t>(candidates_.size() *
                                    (candidates_.size() + (has_means_ ? 1 : 0)));
}

void MoveOdds::count(std::uint64_t begin, std::uint64_t end,
                     std::vector<std::uint64_t>& counts) const {
  std::vector<Candidate> played = candidates_;
  for (std::uint64_t round = begin; round < end; ++round) {
    rollouts_.play(game_key(seed_, round), sevens::kMostSamples, played);
    auto count = counts.begin();
    for (const Candidate& row : played) {
      for (const Candidate& column : played) {
        *count++ += &row == &column ? row.total() : row.disagreements(column);
      }
    }
    if (!has_means_) continue;
    Candidate perfect;
    perfect.scores.fill(kTopScore);
    for (const Candidate& move : played) *count++ += move.disagreements(perfect);
  }
}

std::uint64_t MoveOdds::total(std::span<const std::uint64_t> counts, std::size_t move) const {
  return counts[move * (candidates_.size() + 1)];
}

Sample MoveOdds::sample(std::span<const std::uint64_t> counts, std::uint64_t samples,
                        std::size_t move) const {
  if (!has_means_) return {samples, total(counts, move)};
  return {samples, 0, kTopScore * samples - total(counts, move),
          counts[candidates_.size() * candidates_.size() + move]};
}

Estimate MoveOdds::loss(std::span<const std::uint64_t> counts, std::uint64_t samples,
                        std::size_t first, std::size_t second, double confidence) const {
  if (first == second) return {};
  const std::uint64_t differ = counts[first * candidates_.size() + second];
  const std::uint64_t lead = total(counts, first) - total(counts, second);
  const std::uint64_t only_first = (differ + lead) / 2;
  return Scale{has_means_, confidence}.difference(
      {{samples, only_first, differ - only_first},
       static_cast<double>(static_cast<std::int64_t>(lead)),
       static_cast<double>(differ)});
}

std::vector<std::size_t> MoveOdds::order(std::span<const std::uint64_t> counts) const {
  return order_by(candidates_.size(), [&](std::size_t move) { return ~total(counts, move); });
}

}  // namespace playout
