// A vector of games, and how they are dealt. Highway compiles this once for each target.
#if defined(PLAYOUT_VECTOR_BATCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PLAYOUT_VECTOR_BATCH_INL
#undef PLAYOUT_VECTOR_BATCH_INL
#else
#define PLAYOUT_VECTOR_BATCH_INL
#endif

#include <array>

#include "sim/sevens/vector/lane_layout.hpp"
#include "sim/sevens/vector/streams-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace playout::sevens::HWY_NAMESPACE {

/// A set of cards in each game of a batch, laid out as lane_layout.hpp says.
using LaneBytes = std::array<Bytes, kLanes>;

struct Batch {
  /// Played cards stay in the hands: a lane never comes back to them.
  std::array<LaneBytes, kMostPlayers> hands;
  std::array<Bytes, kMostPlayers> cards_left;
  /// The card that each lane accepts next, if any.
  LaneBytes open;
};

/// The free places in the deck that each seat and those before it own, once the first seat has its
/// starting card. The last seat is left out, since it owns whatever the others don't.
template <int kPlayers>
HWY_INLINE std::array<Bytes, kPlayers - 1> size_hands(Bytes starting_place, Batch& batch) {
  // Taking m from a smaller byte wraps round to a larger one, so Min(x, x - m) is a step of x % m.
  Bytes player = starting_place;
  for (int multiple = 16 * kPlayers; multiple >= kPlayers; multiple /= 2) {
    player = hn::Min(player, player - every_game(multiple));
  }
  std::array<Bytes, kPlayers - 1> free_places;
  Bytes total = every_game(-1);
  for (int seat = 0; seat < kPlayers; ++seat) {
    const Bytes has_extra = hn::VecFromMask(kBytes, player < every_game(kCards % kPlayers));
    batch.cards_left[seat] = every_game(kCards / kPlayers) - has_extra;
    total = total + batch.cards_left[seat];
    if (seat < kPlayers - 1) free_places[seat] = total;
    player = hn::Min(player + every_game(1), player + every_game(1 - kPlayers));
  }
  return free_places;
}

/// The scalar `deal`, for every game of a batch.
template <int kPlayers>
HWY_NOINLINE void deal_batch(Rules rules, const Keys& keys, Batch& batch) {
  constexpr hn::ScalableTag<std::int8_t> kSigned;
  Streams<DealStream> streams;
  streams.start(keys, kDealPurpose);
  auto free_places = size_hands<kPlayers>(streams.below(every_game(kCards)), batch);

  int undealt = kCards - 1;
  for (int lane = 0; lane < kLanes; ++lane) {
    const CardSet cards = rules.deck() & cards_of(lane);
    const Card starting = rules.starting_card();
    // The lane's cards that each seat or one before it holds.
    std::array<Bytes, kPlayers - 1> held;
    held.fill(every_game(cards.contains(starting) ? bit_of(starting) : 0));
    for (const Card card : cards - starting) {
      const auto place = hn::BitCast(kSigned, streams.below(every_game(undealt--)));
      const Bytes bit = every_game(bit_of(card));
      for (int seat = 0; seat < kPlayers - 1; ++seat) {
        const auto is_held =
            hn::RebindMask(kBytes, place < hn::BitCast(kSigned, free_places[seat]));
        const Bytes ones = hn::VecFromMask(kBytes, is_held);
        free_places[seat] = free_places[seat] + ones;
        held[seat] = hn::OrAnd(held[seat], ones, bit);
      }
    }
    Bytes before = hn::Zero(kBytes);
    for (int seat = 0; seat < kPlayers - 1; ++seat) {
      batch.hands[seat][lane] = held[seat] ^ before;
      before = held[seat];
    }
    batch.hands[kPlayers - 1][lane] = every_game((1 << cards.size()) - 1) ^ before;
    batch.open[lane] = every_game(is_lower(lane) ? kSevenBit : 0);
  }
}

/// The number of players is a template argument so that their hands stay in registers.
template <int kPlayers = kFewestPlayers>
HWY_INLINE void deal_for_any_players(Rules rules, const Keys& keys, Batch& batch) {
  if (rules.players == kPlayers) {
    deal_batch<kPlayers>(rules, keys, batch);
  } else if constexpr (kPlayers < kMostPlayers) {
    deal_for_any_players<kPlayers + 1>(rules, keys, batch);
  }
}

}  // namespace playout::sevens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
