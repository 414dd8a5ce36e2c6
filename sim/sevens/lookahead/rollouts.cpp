#include "sim/sevens/lookahead/rollouts.hpp"

#include <algorithm>

// Highway includes this file again for each instruction set, and must come before the rest.
// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/sevens/lookahead/rollouts.cpp"
#include <hwy/foreach_target.h>
#include "sim/sevens/lookahead/modelled_games-inl.hpp"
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
      hn::StoreU(games.wins_with(plans[i]), kBytes, &candidates[i].scores[first]);
    }
  }
}

void roll_out_deals(const Rollouts::Modelled& start, std::uint64_t key,
                    std::span<const LikelyDeal> deals, std::span<Candidate> candidates) {
  const std::vector<Plan> plans(candidates.begin(), candidates.end());
  ModelledGames games(start);
  for (int first = 0; first < std::ssize(deals); first += kBatch) {
    games.deal(&deals[first], {&all_lane_orders(), SplitMix64::word(key, 3 + first / kSampleBlock),
                               first % kSampleBlock});
    for (std::size_t i = 0; i < plans.size(); ++i) {
      hn::StoreU(games.score_with(plans[i], !candidates[i].move), kBytes,
                 &candidates[i].scores[first]);
    }
  }
}

}  // namespace
}  // namespace playout::sevens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace playout::sevens {
namespace {

HWY_EXPORT(roll_out);
HWY_EXPORT(roll_out_deals);

/// Swaps between deals that are to be counted as independent, and between those of a pool.
constexpr int kSwapsApart = 40;
constexpr int kSwapsInPool = 5;
/// A pool's chain starts again after so many deals, in case it is caught among a few.
constexpr std::size_t kDealsInChain = 256;

/// It points to `ranking` if that has few enough ranks, and otherwise merges neighbouring ones.
std::shared_ptr<const Ranking> fast_ranking(const Ranking* ranking) {
  if (ranking == nullptr || ranking->highest_rank() <= Ranking::kHighestFastRank) {
    return {std::shared_ptr<void>(), ranking};
  }
  return std::make_shared<const Ranking>(ranking->coarsened());
}

std::variant<Rollouts::Start, Rollouts::Modelled> start_from(const View& view,
                                                             const OpponentModel& model) {
  const bool is_plain = view.rules.moves_tell_table() && view.rules.objective == Objective::kWins;
  if (is_plain && model == OpponentModel()) {
    return Rollouts::Start{view.rules, view.seat, view.table, view.hand_sizes, HiddenHands(view)};
  }
  Rollouts::Modelled start{view, LikelyDeals(view, model)};
  std::ranges::transform(model, start.fast_model.begin(), fast_ranking);
  return start;
}

std::vector<Card> by_preference(CardSet hand, const Ranking& ranking) {
  std::vector<Card> cards;
  cards.reserve(hand.size());
  for (const Card card : hand) cards.push_back(card);
  std::ranges::sort(cards, {},
                    [&](Card card) { return std::pair(ranking.rank(card, hand), -card.index()); });
  return cards;
}

}  // namespace

int Candidate::total() const {
  int sum = 0;
  for (const std::uint8_t score : scores) sum += score;
  return sum;
}

int Candidate::disagreements(const Candidate& other) const {
  int sum = 0;
  for (int sample = 0; sample < kMostSamples; ++sample) {
    const auto gap = static_cast<std::int16_t>(scores[sample] - other.scores[sample]);
    sum += gap * gap;
  }
  return sum;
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

Rollouts::Rollouts(const View& view, const OpponentModel& model)
    : start_(start_from(view, model)) {}

Rollouts Rollouts::with_pool(std::uint64_t key, int deals) const {
  Rollouts pooled = *this;
  if (is_exact()) return pooled;
  pooled.pool_.resize(deals);
  for (std::span rest(pooled.pool_); !rest.empty();) {
    const std::span chain = rest.first(std::min(rest.size(), kDealsInChain));
    std::get<Modelled>(start_).deals.draw(SplitMix64::word(key, rest.size()), kSwapsInPool, chain);
    rest = rest.subspan(chain.size());
  }
  return pooled;
}

void Rollouts::play(std::uint64_t key, int samples, std::span<Candidate> candidates) const {
  for (Candidate& candidate : candidates)
    std::fill(candidate.scores.begin() + samples, candidate.scores.end(), 0);
  if (is_exact()) {
    HWY_DYNAMIC_DISPATCH(roll_out)(std::get<Start>(start_), key, samples, candidates);
    return;
  }
  const auto& start = std::get<Modelled>(start_);
  std::vector<LikelyDeal> deals(samples);
  if (pool_.empty()) start.deals.draw(SplitMix64::word(key, 2), kSwapsApart, deals);
  for (std::size_t i = 0; !pool_.empty() && i < deals.size(); ++i) {
    deals[i] = pool_[next_in_pool_];
    next_in_pool_ = next_in_pool_ + 1 == pool_.size() ? 0 : next_in_pool_ + 1;
  }
  HWY_DYNAMIC_DISPATCH(roll_out_deals)(start, key, deals, candidates);
}

}  // namespace playout::sevens
#endif
