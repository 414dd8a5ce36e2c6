#include "sim/sevens/lookahead/likely_deals.hpp"

#include <algorithm>

namespace playout::sevens {
namespace {

/// The prior chance that an opponent follows its model. If the model can't explain its moves, the
/// opponent soon counts as a uniform player, both in the inference and in the rollouts.
constexpr double kTrustInModel = 0.85;
/// The chance that an opponent who follows its model makes a different move.
constexpr double kSlip = 0.003;
/// The weight of an illegal pass. It isn't 0, since the chain starts from a shuffle that may have
/// some.
constexpr double kIllegal = 1e-12;

constexpr int kSwapsToSettle = 400;
constexpr int kMostSwapsToSettle = 20'000;

}  // namespace

class LikelyDeals::Chain {
 public:
  Chain(const LikelyDeals& deals, std::uint64_t key) : deals_(deals), state_(key) {
    for (const Card card : deals.shuffled_) {
      cards_.push_back(card);
      std::swap(cards_.back(), cards_[below(cards_.size())]);
    }
    for (std::size_t other = 0; other < deals.opponents_.size(); ++other) {
      const Opponent& opponent = deals.opponents_[other];
      hands_[other] = opponent.known;
      for (int i = 0; i < opponent.unknown; ++i) {
        hands_[other] |= cards_[holders_.size()];
        holders_.push_back(other);
      }
      fits_[other] = deals.fit_of(opponent, hands_[other]);
    }
    for (int swaps = 0; swaps < kMostSwapsToSettle && (swaps < kSwapsToSettle || !is_legal());
         ++swaps)
      try_swap();
  }

  bool is_legal() const { return std::ranges::all_of(fits_, &Fit::is_legal); }

  void try_swap() {
    if (cards_.size() < 2) return;
    const std::size_t i = below(cards_.size());
    const std::size_t j = below(cards_.size());
    const std::size_t first = holders_[i];
    const std::size_t second = holders_[j];
    if (first == second) return;
    const CardSet first_hand = (hands_[first] - cards_[i]) | cards_[j];
    const CardSet second_hand = (hands_[second] - cards_[j]) | cards_[i];
    const Fit first_fit = deals_.fit_of(deals_.opponents_[first], first_hand);
    const Fit second_fit = deals_.fit_of(deals_.opponents_[second], second_hand);
    const double gain =
        first_fit.total() / fits_[first].total() * (second_fit.total() / fits_[second].total());
    if (gain < fraction()) return;
    std::swap(cards_[i], cards_[j]);
    hands_[first] = first_hand;
    hands_[second] = second_hand;
    fits_[first] = first_fit;
    fits_[second] = second_fit;
  }

  LikelyDeal deal() {
    LikelyDeal deal{hands_};
    for (std::size_t other = 0; other < deals_.opponents_.size(); ++other) {
      if (fraction() * fits_[other].total() >= fits_[other].by_model)
        deal.uniform_players |= 1U << other;
    }
    return deal;
  }

 private:
  std::uint64_t next() { return SplitMix64::mix(state_ += SplitMix64::kStep); }
  std::size_t below(std::size_t bound) { return (next() >> 32) * bound >> 32; }
  double fraction() {
    return static_cast<double>(static_cast<std::int64_t>(next() >> 11)) * 0x1p-53;
  }

  const LikelyDeals& deals_;
  std::uint64_t state_;
  std::vector<Card> cards_;
  /// The opponent who holds each of `cards_`.
  std::vector<std::size_t> holders_;
  std::array<CardSet, kMostPlayers - 1> hands_;
  std::array<Fit, kMostPlayers - 1> fits_;
};

LikelyDeals::LikelyDeals(const View& view, const OpponentModel& model)
    : passes_by_choice_(view.rules.passes_by_choice()),
      shuffled_(view.rules.deck() - view.table - view.hand) {
  const Rules rules = view.rules;
  const CardSet hidden = shuffled_;
  for (int other = 0; other < rules.players - 1; ++other) {
    const int seat = view.seat_after(other);
    const CardSet known = seat == 0 ? hidden & rules.starting_card() : CardSet();
    Opponent& opponent = opponents_.emplace_back(
        Opponent{model[other], view.laid_down[seat], known, view.hand_sizes[seat] - known.size()});
    shuffled_ -= known;
    for_each_turn(view, [&](int mover, Move move, CardSet table) {
      if (mover != seat) return;
      if (move) opponent.shown |= *move;
      opponent.turns.push_back({move, rules.open_cards(table)});
    });
    // A turn is no evidence if the seat can't have held any other open card.
    for (Turn& turn : opponent.turns) turn.open = turn.open & (hidden | opponent.shown);
    std::erase_if(opponent.turns, [](const Turn& turn) {
      return turn.open == (turn.move ? *turn.move : CardSet());
    });
  }
}

LikelyDeals::Fit LikelyDeals::fit_of(const Opponent& opponent, CardSet hand) const {
  const Ranking* const ranking = opponent.ranking;
  const CardSet dealt = hand | opponent.shown;
  Fit fit{ranking != nullptr ? kTrustInModel : 0, 1 - kTrustInModel};
  double choices = 1;
  double passing = 1;
  int passes_left = passes_by_choice_;
  for (const auto& [move, open] : opponent.turns) {
    const CardSet playable = dealt & open;
    if (playable.empty() || (move && playable == *move)) continue;
    if (!move) {
      fit.is_legal = fit.is_legal && passes_left-- > 0;
      passing *= fit.is_legal ? kFreePassChance : kIllegal;
      continue;
    }
    int count = 0;
    for ([[maybe_unused]] const Card card : playable) ++count;
    choices *= count;
    if (ranking != nullptr && ranking->best(playable, dealt) != *move) fit.by_model *= kSlip;
  }
  passing = std::max(passing, 1e-200);
  return {fit.by_model * passing, fit.by_chance * passing / choices, fit.is_legal};
}

void LikelyDeals::draw(std::uint64_t key, int swaps, std::span<LikelyDeal> deals,
                       int burn_in) const {
  Chain chain(*this, key);
  for (int i = 0; i < burn_in; ++i) chain.try_swap();
  for (LikelyDeal& deal : deals) {
    for (int i = 0; i < swaps; ++i) chain.try_swap();
    deal = chain.deal();
  }
}

bool LikelyDeals::seems_possible() const { return Chain(*this, 0).is_legal(); }

}  // namespace playout::sevens
