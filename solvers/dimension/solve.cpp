#include "solvers/dimension/solve.hpp"

#include <algorithm>
#include <functional>
#include <queue>
#include <span>
#include <tuple>
#include <vector>

#include "solvers/dimension/arrange.hpp"
#include "solvers/dimension/bounds.hpp"
#include "solvers/include/playout/permutations.hpp"

namespace playout::dimension {
namespace {

/// A mix and its bound. Candidates sort as their boards would if each reached its bound.
struct Candidate {
  Score bound;
  int spheres;
  int mix_code;
  int placement_misses;

  auto operator<=>(const Candidate&) const = default;
};

Candidate rate(Mix mix, int placement_misses, const Bounds& bounds, Rules rules) {
  return {score_of(mix, bounds.count_misses(mix) + placement_misses, rules), mix.spheres(),
          mix.code(), placement_misses};
}

/// Every mix, bounded by the count cards alone.
std::vector<Candidate> first_pass(const Bounds& bounds, Rules rules) {
  std::vector<Candidate> candidates;
  candidates.reserve(Mix::kCodes);
  for (int code = 0; code < Mix::kCodes; ++code) {
    const Mix mix = Mix::from_code(code);
    if (mix.spheres() <= kMostSpheres) candidates.push_back(rate(mix, 0, bounds, rules));
  }
  return candidates;
}

/// The mix's first board with at most `most_misses`. If it has none, `bounds` gets the conflict.
std::optional<Board> try_mix(Mix mix, int most_misses, Bounds& bounds, Rules rules) {
  if (bounds.placement_misses(mix) > most_misses) return std::nullopt;
  const Arrangement found = arrange(mix, bounds.placement_cards(), most_misses, rules);
  if (!found.board) bounds.add_conflict(found.blocking_cards, most_misses + 1, mix);
  return found.board;
}

Board lay_out(std::span<const Colour> spheres, Places shape) {
  Board board;
  for (const Colour colour : spheres) {
    board[colour] |= places(std::countr_zero(shape));
    shape &= shape - 1;
  }
  return board;
}

Solution best_permutation(const Candidate& candidate, const Deal& deal, Rules rules) {
  const Mix mix = Mix::from_code(candidate.mix_code);
  std::vector<Colour> spheres;
  for (const Colour colour : kColours) spheres.insert(spheres.end(), mix[colour], colour);

  std::optional<Solution> best;
  for (const Places shape : shapes(mix.spheres(), rules)) {
    for (const std::span<const Colour> order : Permutations(spheres)) {
      const Board board = lay_out(order, shape);
      const Score scored = score(board, deal, rules);
      if (!best || scored > best->score || (scored == best->score && board.precedes(best->board))) {
        best = {board, scored};
      }
      if (scored == candidate.bound) break;
    }
  }
  return *best;
}

}  // namespace

Solution solve(const Deal& deal, Rules rules) {
  Bounds bounds(deal, rules);
  std::priority_queue candidates{std::less<>(), first_pass(bounds, rules)};
  while (true) {
    const Candidate best = candidates.top();
    candidates.pop();
    const Mix mix = Mix::from_code(best.mix_code);
    // A classic score can't fall below 0, so more misses cost nothing.
    const bool is_floored = rules == Rules::kClassic && best.bound.points == 0;
    const int most_misses = is_floored ? kDeckSize : best.placement_misses;
    if (const auto board = try_mix(mix, most_misses, bounds, rules)) return {*board, best.bound};
    candidates.push(rate(mix, bounds.placement_misses(mix), bounds, rules));
  }
}

Solution solve_unpruned(const Deal& deal, Rules rules) {
  std::vector<Candidate> candidates = first_pass(Bounds(deal, rules), rules);
  std::ranges::sort(candidates, std::greater());
  const auto standing = [](const Solution& solution) {
    const Mix mix = solution.board.mix();
    return std::tuple(solution.score, mix.spheres(), mix.code());
  };
  std::optional<Solution> best;
  for (const Candidate& next : candidates) {
    if (best && standing(*best) > std::tuple(next.bound, next.spheres, next.mix_code)) break;
    const Solution found = best_permutation(next, deal, rules);
    if (!best || standing(found) > standing(*best)) best = found;
  }
  return *best;
}

std::optional<int> most_spheres_meeting(const Deal& deal, Rules rules) {
  Bounds bounds(deal, rules);
  for (int spheres = kMostSpheres; spheres >= 0; --spheres) {
    for (int code = 0; code < Mix::kCodes; ++code) {
      const Mix mix = Mix::from_code(code);
      if (mix.spheres() != spheres || bounds.count_misses(mix) > 0) continue;
      if (try_mix(mix, 0, bounds, rules)) return spheres;
    }
  }
  return std::nullopt;
}

}  // namespace playout::dimension
