#include "sim/sevens/lookahead/rollouts.hpp"

#include <algorithm>

#include "sim/sevens/vector_target.hpp"

// Highway includes this file again for each instruction set, and must come before the rest.
// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/sevens/lookahead/rollouts.cpp"
#include <hwy/foreach_target.h>
#include "sim/sevens/lookahead/rollout_games-inl.hpp"
#include "sim/sevens/lookahead/sliced_games-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace playout::sevens::HWY_NAMESPACE {
namespace {

void play_exact_deals(const View& view, const HiddenHands& hidden, std::uint64_t key, int samples,
                      std::span<Candidate> candidates) {
  OpenHoldings holdings;
  hidden.sample(samples, static_cast<double>(SplitMix64::word(key, 2) >> 11) * 0x1p-53, holdings);
  SlicedGames games(view, hidden);
  for (int first = 0; first < samples; first += kGamesInSlice) {
    const int last = std::min(first + kGamesInSlice, samples);
    games.deal(holdings, key, first, last);
    for (Candidate& candidate : candidates) {
      HWY_ALIGN std::array<std::uint8_t, kBatch + 8> wins;
      hn::Store(hn::BitCast(kBytes, games.wins_of(candidate)), kBytes, wins.data());
      for (int sample = first; sample < last; sample += kBatch) {
        const auto has_won = hn::LoadMaskBits(kBytes, &wins[(sample - first) / 8]);
        hn::StoreU(hn::IfThenElseZero(has_won, every_game(1)), kBytes, &candidate.scores[sample]);
      }
    }
  }
}

void play_likely_deals(const Rollouts::Start& start, std::span<const LikelyDeal> deals,
                       std::uint64_t key, std::span<Candidate> candidates) {
  const std::vector<Plan> plans(candidates.begin(), candidates.end());
  RolloutGames games(start);
  for (std::size_t first = 0; first < deals.size(); first += kBatch) {
    games.deal(&deals[first]);
    const OpponentLuck luck(key, static_cast<int>(first));
    for (std::size_t i = 0; i < plans.size(); ++i) {
      hn::StoreU(games.score_with(plans[i], luck), kBytes, &candidates[i].scores[first]);
    }
  }
}

}  // namespace
}  // namespace playout::sevens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace playout::sevens {
namespace {

/// The swaps tried between one deal and the next: for fresh samples, and for a pool.
constexpr int kSwapsApart = 40;
constexpr int kSwapsInPool = 5;
/// Few shuffles fit a ranking's moves, and a chain can take thousands of swaps to find one. Until
/// then it treats the opponent as a uniform player, and more samples don't remove that bias.
constexpr int kBurnInForRankings = 20'000;
/// A pool's chain starts again after this many deals, in case it is stuck among a few of them.
constexpr std::size_t kDealsInChain = 256;

/// Points to `ranking` if its ranks fit in a byte, and otherwise owns a coarser copy.
std::shared_ptr<const Ranking> fast_ranking(const Ranking* ranking) {
  if (ranking == nullptr || ranking->rank_bytes() == 1) {
    return {std::shared_ptr<void>(), ranking};
  }
  return std::make_shared<const Ranking>(ranking->coarsened());
}

Rollouts::Sampler sampler_for(const View& view, const OpponentModel& model) {
  if (has_exact_deals(view.rules, model)) return HiddenHands(view);
  return LikelyDeals(view, model);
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

bool has_exact_deals(Rules rules, const OpponentModel& model) {
  return rules.moves_tell_table() && rules.objective == Objective::kWins && !has_ranking(model);
}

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
    : start_{view, sampler_for(view, model)},
      burn_in_(has_ranking(model) ? kBurnInForRankings : 0) {
  start_.view.history = {};
  std::ranges::transform(model, start_.fast_model.begin(), fast_ranking);
}

Rollouts Rollouts::with_pool(std::uint64_t key, int deals) const {
  Rollouts pooled = *this;
  if (is_exact()) return pooled;
  pooled.pool_.resize(deals);
  for (std::span rest(pooled.pool_); !rest.empty();) {
    const std::span chain = rest.first(std::min(rest.size(), kDealsInChain));
    std::get<LikelyDeals>(start_.sampler)
        .draw(SplitMix64::word(key, rest.size()), kSwapsInPool, chain);
    rest = rest.subspan(chain.size());
  }
  return pooled;
}

void Rollouts::play(std::uint64_t key, int samples, std::span<Candidate> candidates) const {
  for (Candidate& candidate : candidates)
    std::fill(candidate.scores.begin() + samples, candidate.scores.end(), 0);
  if (const auto* const hidden = std::get_if<HiddenHands>(&start_.sampler)) {
    PLAYOUT_DISPATCH(play_exact_deals)(start_.view, *hidden, key, samples, candidates);
    return;
  }
  std::vector<LikelyDeal> deals(samples);
  if (!pool_.empty()) {
    for (LikelyDeal& deal : deals) {
      deal = pool_[next_in_pool_];
      next_in_pool_ = next_in_pool_ + 1 == pool_.size() ? 0 : next_in_pool_ + 1;
    }
  } else {
    std::get<LikelyDeals>(start_.sampler)
        .draw(SplitMix64::word(key, 2), kSwapsApart, deals, burn_in_);
  }
  PLAYOUT_DISPATCH(play_likely_deals)(start_, deals, key, candidates);
}

}  // namespace playout::sevens
#endif
