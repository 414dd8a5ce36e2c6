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

/// A number for each seat, in each game of a batch.
using SeatBytes = std::array<Bytes, kMostPlayers>;
/// Played cards stay in the hands, since a lane never opens them again.
using BatchHands = std::array<LaneBytes, kMostPlayers>;
/// For each card in the order of dealing, which of the places still free it goes to.
using Places = std::array<Bytes, kCards>;

/// Makes the random draws for dealing this many `cards`.
inline HWY_NOINLINE void draw_places(const Keys& keys, int cards, Places& places) {
  static_assert(DealStream::kDrawsPerWord == 2 && kCards % 2 == 0);
  const auto draw_half = [&](int parity, const auto& put) HWY_ATTR {
    HalfOfStreams streams;
    streams.start(keys, kDealPurpose, parity);
    Halves bound = hn::Set(kHalves, static_cast<std::uint16_t>(cards));
    for (int card = 0; card < cards; card += 2) {
      Fractions word = streams.word();
      streams.step();
      put(places[card], word.draw_below(bound, word));
      put(places[card + 1], word.draw_below(bound - hn::Set(kHalves, 1), word));
      bound = bound - hn::Set(kHalves, 2);
    }
  };
  draw_half(0, [](Bytes& place, Halves draws) HWY_ATTR { place = hn::BitCast(kBytes, draws); });
  draw_half(1, [](Bytes& place, Halves draws)
                   HWY_ATTR { place = place | hn::BitCast(kBytes, hn::ShiftLeft<8>(draws)); });
}

/// Deals one card, given the `free_places` that a seat and those before it own. In the games
/// where `place` is among them, it returns all ones and takes 1 from `free_places`.
HWY_INLINE Bytes take_place(Bytes place, Bytes& free_places) {
  constexpr hn::ScalableTag<std::int8_t> kSigned;
  const auto is_owned = hn::BitCast(kSigned, place) < hn::BitCast(kSigned, free_places);
  const Bytes ones = hn::VecFromMask(kBytes, hn::RebindMask(kBytes, is_owned));
  free_places = free_places + ones;
  return ones;
}

/// The free places in the deck that each seat and those before it own, once the first seat has its
/// starting card. The last seat is left out, since it owns whatever the others don't.
template <int kPlayers>
HWY_INLINE std::array<Bytes, kPlayers - 1> size_hands(Bytes starting_place, SeatBytes& sizes) {
  // Taking m from a smaller byte wraps round to a larger one, so Min(x, x - m) is a step of x % m.
  Bytes player = starting_place;
  for (int multiple = 16 * kPlayers; multiple >= kPlayers; multiple /= 2) {
    player = hn::Min(player, player - every_game(multiple));
  }
  std::array<Bytes, kPlayers - 1> free_places;
  Bytes total = every_game(-1);
  for (int seat = 0; seat < kPlayers; ++seat) {
    const Bytes has_extra = hn::VecFromMask(kBytes, player < every_game(kCards % kPlayers));
    sizes[seat] = every_game(kCards / kPlayers) - has_extra;
    total = total + sizes[seat];
    if (seat < kPlayers - 1) free_places[seat] = total;
    player = hn::Min(player + every_game(1), player + every_game(1 - kPlayers));
  }
  return free_places;
}

/// The scalar `deal`, for every game of a batch.
template <int kPlayers>
HWY_NOINLINE void deal_batch(Rules rules, const Places& places, BatchHands& hands,
                             SeatBytes& sizes) {
  auto free_places = size_hands<kPlayers>(places[0], sizes);
  int dealt = 1;
  for (int lane = 0; lane < kLanes; ++lane) {
    const CardSet cards = rules.deck() & cards_of(lane);
    const Card starting = rules.starting_card();
    // The lane's cards that each seat or one before it holds.
    std::array<Bytes, kPlayers - 1> held;
    held.fill(every_game(cards.contains(starting) ? bit_of(starting) : 0));
    for (const Card card : cards - starting) {
      const Bytes place = places[dealt++];
      const Bytes bit = every_game(bit_of(card));
      for (int seat = 0; seat < kPlayers - 1; ++seat) {
        held[seat] = hn::OrAnd(held[seat], take_place(place, free_places[seat]), bit);
      }
    }
    Bytes before = hn::Zero(kBytes);
    for (int seat = 0; seat < kPlayers - 1; ++seat) {
      hands[seat][lane] = held[seat] ^ before;
      before = held[seat];
    }
    hands[kPlayers - 1][lane] = every_game((1 << cards.size()) - 1) ^ before;
  }
}

/// The number of players is a template argument so that their hands stay in registers.
template <int kPlayers = kFewestPlayers>
HWY_INLINE void deal_for_any_players(Rules rules, const Places& places, BatchHands& hands,
                                     SeatBytes& sizes) {
  if (rules.players == kPlayers) {
    deal_batch<kPlayers>(rules, places, hands, sizes);
  } else if constexpr (kPlayers < kMostPlayers) {
    deal_for_any_players<kPlayers + 1>(rules, places, hands, sizes);
  }
}

}  // namespace playout::sevens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
