#include "solvers/dimension/census.hpp"

#include <array>

namespace playout::dimension {
namespace {

/// Reverses the deck and takes the cards left out, so that deck order becomes numeric order.
CardSet mirrored(CardSet cards) {
  CardSet image = kWholeDeck;
  for (const int card : cards) image = image - CardSet::only(kDeckSize - 1 - card);
  return image;
}

}  // namespace

// The placement cards are the same throughout a run, so they are credited once, at its end.
void Census::add(const DealRun& run, std::span<std::uint64_t> sums) {
  std::uint64_t* const flags_of = &sums[kGrades];
  std::array<std::uint32_t, kCountCards.size()> points_of_count_card{};
  std::uint64_t run_points = 0;
  std::uint64_t run_flags = 0;
  for (std::size_t i = 0; i < run.size(); ++i) {
    const Grade grade = run.grades[i];
    const std::uint32_t points = score_of(grade).points;
    const std::uint32_t flag = score_of(grade).flag ? 1 : 0;
    ++sums[grade];
    run_points += points;
    run_flags += flag;
    for (auto rest = run.count_cards[i].begin(); rest != CardSet::end();) {
      const int card = *rest;
      ++rest;
      points_of_count_card[card] += points;
      flags_of[card] += flag;
      for (const int later : CardSet(rest.rest)) sums[points_at(later, card)] += points;
    }
  }

  const bool has_count_cards = !run.count_cards.front().empty();
  if (has_count_cards) {
    for (const int card : kCountCards) sums[points_at(card, card)] += points_of_count_card[card];
  }
  for (const int card : run.placement_cards) {
    flags_of[card] += run_flags;
    std::uint64_t* const points_with = &sums[points_at(card, 0)];
    for (const int other : run.placement_cards& CardSet::before(card + 1)) {
      points_with[other] += run_points;
    }
    if (!has_count_cards) continue;
    for (int other = 0; other < kFirstPlacementCard; ++other) {
      points_with[other] += points_of_count_card[other];
    }
  }
}

std::uint64_t Census::points() const {
  std::uint64_t sum = 0;
  for (Grade grade = 0; grade < kGrades; ++grade) sum += deals(grade) * score_of(grade).points;
  return sum;
}

std::uint64_t Census::flags() const {
  std::uint64_t sum = 0;
  for (Grade grade = 0; grade < kGrades; ++grade) sum += score_of(grade).flag ? deals(grade) : 0;
  return sum;
}

std::uint64_t hardness_key(CardSet deal, int points) {
  return least_hardness_key(points) | mirrored(deal).bits();
}

CardSet deal_of_key(std::uint64_t key) { return kWholeDeck - mirrored(kWholeDeck - CardSet(key)); }

}  // namespace playout::dimension
