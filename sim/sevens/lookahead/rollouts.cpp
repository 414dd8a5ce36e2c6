#include "sim/sevens/lookahead/rollouts.hpp"

#include <algorithm>

// Highway includes this file again for each instruction set, and must come before the rest.
// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/sevens/lookahead/rollouts.cpp"
#include <hwy/foreach_target.h>
#include "sim/sevens/lookahead/sampled_games-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace playout::sevens::HWY_NAMESPACE {
namespace {

void roll_out(const Rollouts::Start& start, std::uint64_t key, int samples,
              std::span<Candidate> candidates) {
  OpenHoldings holdings;
  start.hidden.sample(samples, static_cast<double>(SplitMix64::word(key, 2) >> 11) * 0x1p-53,
                      holdings);
  std::vector<Plan> plans;
  plans.reserve(candidates.size());
  for (const Candidate& candidate : candidates) plans.emplace_back(candidate);
  SampledGames games(start);
  for (int first = 0; first < samples; first += kBatch) {
    games.deal(key, holdings, first);
    for (std::size_t i = 0; i < plans.size(); ++i) {
      hn::StoreU(games.wins_with(plans[i]), kBytes, &candidates[i].won[first]);
    }
  }
  for (Candidate& candidate : candidates) {
    std::fill(candidate.won.begin() + samples, candidate.won.end(), 0);
  }
}

}  // namespace
}  // namespace playout::sevens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace playout::sevens {
namespace {

HWY_EXPORT(roll_out);

std::vector<Card> by_preference(CardSet hand, const Ranking& ranking) {
  std::vector<Card> cards;
  cards.reserve(hand.size());
  for (const Card card : hand) cards.push_back(card);
  std::ranges::sort(cards, {},
                    [&](Card card) { return std::pair(ranking.rank(card, hand), -card.index()); });
  return cards;
}

}  // namespace

int Candidate::wins() const {
  std::uint16_t count = 0;
  for (const std::uint8_t win : won) count += win;
  return count;
}

int Candidate::disagreements(const Candidate& other) const {
  std::uint16_t count = 0;
  for (int sample = 0; sample < kMostSamples; ++sample) count += won[sample] ^ other.won[sample];
  return count;
}

std::vector<Candidate> candidates_in(const View& view, const Ranking& ranking) {
  const std::vector<Card> preference = by_preference(view.hand, ranking);
  std::vector<Candidate> candidates;
  candidates.reserve(view.playable.size() + 1);
  for (const Card card : view.playable) {
    std::erase(candidates.emplace_back(Candidate{card, preference}).preference, card);
  }
  if (view.may_pass) candidates.push_back({std::nullopt, preference});
  return candidates;
}

Rollouts::Rollouts(const View& view)
    : start_{view.rules, view.seat, view.table, view.hand_sizes, HiddenHands(view)} {}

void Rollouts::play(std::uint64_t key, int samples, std::span<Candidate> candidates) const {
  HWY_DYNAMIC_DISPATCH(roll_out)(start_, key, samples, candidates);
}

}  // namespace playout::sevens
#endif
