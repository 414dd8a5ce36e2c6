#include "experiments/sevens/move_odds.hpp"

#include "base/lists.hpp"
#include "sim/sevens/lookahead/planning.hpp"

namespace playout {

using sevens::Candidate;

MoveOdds::MoveOdds(const sevens::View& view, const sevens::Ranking& base, std::uint64_t seed,
                   int planning_rounds)
    : rollouts_(view), seed_(seed), candidates_(candidates_in(view, base)) {
  // Far from the rounds that judge the plans.
  const std::uint64_t planning_key = game_key(seed, UINT64_MAX);
  for (Candidate& move : candidates_) improve_plan(move, rollouts_, planning_key, planning_rounds);
}

std::vector<sevens::Move> MoveOdds::moves() const { return list_of(candidates_, &Candidate::move); }

std::vector<std::uint64_t> MoveOdds::no_counts() const {
  return std::vector<std::uint64_t>(candidates_.size() * candidates_.size());
}

void MoveOdds::count(std::uint64_t begin, std::uint64_t end,
                     std::vector<std::uint64_t>& counts) const {
  std::vector<Candidate> played = candidates_;
  for (std::uint64_t round = begin; round < end; ++round) {
    rollouts_.play(game_key(seed_, round), sevens::kMostSamples, played);
    auto count = counts.begin();
    for (const Candidate& row : played) {
      for (const Candidate& column : played) {
        *count++ += &row == &column ? row.wins() : row.disagreements(column);
      }
    }
  }
}

std::uint64_t MoveOdds::wins(std::span<const std::uint64_t> counts, std::size_t move) const {
  return counts[move * (candidates_.size() + 1)];
}

PairedWins MoveOdds::pair(std::span<const std::uint64_t> counts, std::uint64_t samples,
                          std::size_t first, std::size_t second) const {
  if (first == second) return {samples};
  const std::uint64_t differ = counts[first * candidates_.size() + second];
  const std::uint64_t only_first = (differ + wins(counts, first) - wins(counts, second)) / 2;
  return {samples, only_first, differ - only_first};
}

std::vector<std::size_t> MoveOdds::order(std::span<const std::uint64_t> counts) const {
  return order_by(candidates_.size(), [&](std::size_t move) { return ~wins(counts, move); });
}

}  // namespace playout
