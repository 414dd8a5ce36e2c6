#include "solvers/dimension/conflicts.hpp"

#include <algorithm>

#include "solvers/combinatorics/binomial.hpp"
#include "solvers/dimension/solve.hpp"
#include "solvers/include/playout/permutations.hpp"

namespace playout::dimension {
namespace {

/// Enough for every subset of a ten-card deal, and every pair of the whole deck.
constexpr std::uint64_t kMostPartsTried = 4000;

/// The deal's cards, with partners kept together.
std::vector<Deal> indivisible_parts(const Deal& deal) {
  std::vector<Deal> parts;
  for (const Card card : deal) {
    if (!partner_is_dealt(card, deal)) {
      parts.push_back({card});
    } else if (card.kind == Kind::kCount1) {
      parts.push_back({card, *partner(card)});
    }
  }
  return parts;
}

bool holds_any(const Deal& cards, const std::vector<Deal>& sets) {
  const auto is_held = [&](Card card) { return std::ranges::find(cards, card) != cards.end(); };
  return std::ranges::any_of(sets,
                             [&](const Deal& set) { return std::ranges::all_of(set, is_held); });
}

void classify(const Deal& cards, Rules rules, DealConflicts& found) {
  if (holds_any(cards, found.on_any_board)) return;
  const std::optional<int> spheres = most_spheres_meeting(cards, rules);
  if (!spheres) {
    found.on_any_board.push_back(cards);
  } else if (*spheres < kMostSpheres && !holds_any(cards, found.on_full_board)) {
    found.on_full_board.push_back(cards);
  }
}

/// `unmeetable[n]` holds, sorted, the sets of n cards that no board meets.
bool is_minimal(CardSet cards, const Scope& scope,
                const std::vector<std::vector<CardSet>>& unmeetable) {
  for (const int index : cards) {
    CardSet rest = cards - CardSet::only(index);
    const std::optional<Card> other = partner(scope.card(index));
    if (other) rest = rest - (CardSet::only(*deck_index(*other)) - scope.added);
    if (std::ranges::binary_search(unmeetable[rest.size()], rest)) return false;
  }
  return true;
}

}  // namespace

DealConflicts conflicts_in(const Deal& deal, Rules rules) {
  DealConflicts found;
  if (most_spheres_meeting(deal, rules) == kMostSpheres) return found;

  const std::vector<Deal> parts = indivisible_parts(deal);
  const int part_count = static_cast<int>(parts.size());
  std::uint64_t tried = 0;
  for (int size = 1; size <= part_count; ++size) {
    tried += binomial(part_count, size);
    if (tried > kMostPartsTried) {
      found.size_limit = size - 1;
      break;
    }
    enum Choice : std::uint8_t { kTaken, kLeft };
    std::vector choices(parts.size(), kLeft);
    std::fill_n(choices.begin(), size, kTaken);
    for (const auto choice : Permutations(choices)) {
      Deal cards;
      for (std::size_t i = 0; i < parts.size(); ++i) {
        if (choice[i] == kTaken) cards.insert(cards.end(), parts[i].begin(), parts[i].end());
      }
      classify(cards, rules, found);
    }
  }
  return found;
}

std::vector<CardSet> conflicts_in(const Sweep& sweep, int most_cards) {
  std::vector<CardSet> conflicts;
  std::vector<std::vector<CardSet>> unmeetable(1);
  for (int size = 1; size <= most_cards; ++size) {
    const Sweep of_size = sweep.resized(size);
    std::vector<CardSet> sets = of_size.unmeetable(0, of_size.size());
    const auto smaller_conflicts = std::ssize(conflicts);
    for (const CardSet cards : sets) {
      if (is_minimal(cards, sweep.scope(), unmeetable)) conflicts.push_back(cards);
    }
    std::sort(conflicts.begin() + smaller_conflicts, conflicts.end(), in_deck_order);
    if (size == most_cards) break;
    std::ranges::sort(sets);
    unmeetable.push_back(std::move(sets));
  }
  return conflicts;
}

}  // namespace playout::dimension
