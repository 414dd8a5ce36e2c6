#include "sim/sevens/lookahead/hidden_hands.hpp"

#include <algorithm>

#include "sim/sevens/lookahead/likely_deals.hpp"
#include "sim/sevens/vector/lane_layout.hpp"

namespace playout::sevens {
namespace {

LaneSet lanes_of(CardSet cards) {
  LaneSet lanes = 0;
  for (const Card card : cards) lanes |= 1 << lane_of(card);
  return lanes;
}

template <class Visit>
void for_each_subset(LaneSet lanes, Visit visit) {
  LaneSet subset = 0;
  do {
    visit(subset);
    subset = (subset - lanes) & lanes;
  } while (subset != 0);
}

/// Faster than std::ceil, for which baseline x86-64 has no instruction.
int rounded_up(double number) {
  const auto whole = static_cast<int>(number);
  return whole + (whole < number ? 1 : 0);
}

/// One turn of another player.
struct Turn {
  bool passed;
  /// The number of cards that were open then, and that the player laid on that turn or later.
  int shown;
  /// The cards that are hidden and open now, and were open then.
  LaneSet open;
};

std::vector<Turn> turns_of(const View& view, int seat, CardSet hidden_open) {
  std::vector<Turn> turns;
  turns.reserve(view.history.size() / view.rules.players + 1);
  CardSet table = view.table;
  CardSet shown;
  for (auto turn = static_cast<int>(view.history.size()) - 1; turn >= 0; --turn) {
    const Move move = view.history[turn];
    if (move) table -= *move;
    if (turn % view.rules.players != seat) continue;
    if (move) shown |= *move;
    const CardSet open = view.rules.open_cards(table);
    turns.push_back({!move, (shown & open).size(), lanes_of(hidden_open & open)});
  }
  return turns;
}

/// The chance that a player who holds the open cards in `held` made these turns.
double likelihood(const std::vector<Turn>& turns, LaneSet held, int free_passes) {
  double odds_against = 1;
  for (const Turn& turn : turns) {
    const int playable = turn.shown + count_bits(held & turn.open);
    if (!turn.passed) {
      odds_against *= playable;
    } else if (playable > 0) {
      if (free_passes-- == 0) return 0;
      odds_against /= kFreePassChance;
    }
  }
  return 1 / odds_against;
}

}  // namespace

HiddenHands::HiddenHands(const View& view) {
  const CardSet hidden = view.rules.deck() - view.table - view.hand;
  open_ = hidden & view.rules.open_cards(view.table);
  open_lanes_ = lanes_of(open_);
  if (view.seat != 0) starter_holds_ = (hidden - open_) & view.rules.starting_card();
  shuffled_ = hidden - open_ - starter_holds_;

  for (int seat = 0; seat < view.rules.players; ++seat) {
    if (seat != view.seat) others_.push_back(seat);
  }
  weights_.resize(others_.size());
  tails_.resize(others_.size() + 1);
  tails_.back()[0] = 1;
  for (std::size_t other = others_.size(); other-- > 0;) {
    weigh(view, others_[other], weights_[other]);
    for_each_subset(open_lanes_, [&](LaneSet lanes) {
      for_each_subset(lanes, [&](LaneSet held) {
        tails_[other][lanes] += weights_[other][held] * tails_[other + 1][lanes - held];
      });
    });
  }
}

void HiddenHands::weigh(const View& view, int seat, Weights& weights) const {
  const std::vector<Turn> turns = turns_of(view, seat, open_);
  const LaneSet required = seat == 0 ? lanes_of(open_ & view.rules.starting_card()) : 0;
  const int places = view.hand_sizes[seat] - known(seat).size();
  for_each_subset(open_lanes_, [&](LaneSet held) {
    if ((held & required) != required) return;
    // The ways to put these cards in the hand's places, in proportion to the deals that do so.
    double ways = 1;
    for (int card = 0; card < count_bits(held); ++card) ways *= std::max(places - card, 0);
    weights[held] = ways * likelihood(turns, held, view.rules.free_passes);
  });
}

void HiddenHands::sample(int samples, double offset, OpenHoldings& holdings) const {
  divide(0, open_lanes_, {0, samples, -offset, static_cast<double>(samples)}, holdings);
}

void HiddenHands::divide(std::size_t other, LaneSet lanes, const Share& share,
                         OpenHoldings& holdings) const {
  auto& holding = holdings[others_[other]];
  if (other + 1 == others_.size()) {
    std::fill(holding.begin() + share.first, holding.begin() + share.last, lanes);
    return;
  }
  // Summed in the same order as the total was, so the last share ends exactly at the end.
  const double total = tails_[other][lanes];
  const double scale = share.width / total;
  double sum = 0;
  int first = share.first;
  for_each_subset(lanes, [&](LaneSet held) {
    const double weight = weights_[other][held] * tails_[other + 1][lanes - held];
    if (weight == 0) return;
    const double from = share.from + sum * scale;
    sum += weight;
    const auto end = rounded_up(share.from + sum * scale);
    const int last = sum == total ? share.last : std::min(end, share.last);
    if (last <= first) return;
    std::fill(holding.begin() + first, holding.begin() + last, held);
    divide(other + 1, lanes - held, {first, last, from, weight * scale}, holdings);
    first = last;
  });
}

}  // namespace playout::sevens
