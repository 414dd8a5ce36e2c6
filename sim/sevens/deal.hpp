#pragma once

#include <cstdint>

#include "sim/sevens/rules.hpp"
#include "sim/stream.hpp"

namespace playout::sevens {

/// A hand for each seat.
using Hands = Array<CardSet, kMostPlayers>;

using DealStream = Stream<kCards>;
using SeatStream = Stream<kMostPlayable>;

inline constexpr int kDealPurpose = 0;
PLAYOUT_ANYWHERE constexpr int seat_purpose(int seat) { return 1 + seat; }
/// The stream that `Position::luck` comes from.
inline constexpr int kPositionPurpose = seat_purpose(kMostPlayers);

/// The deal of the game with this `game_key`.
///
/// The deck goes round from a random player, so each seat owns every nth place in it. Putting each
/// card in a random free place is a shuffle, and only the place's owner matters. The starting card
/// is placed first, since the seats are numbered from its owner.
PLAYOUT_ANYWHERE inline Hands deal(Rules rules, std::uint64_t key) {
  DealStream stream(key, kDealPurpose);
  const int players = rules.players;
  const int starter = stream.below(kCards) % players;

  // A byte for each seat: the free places that it and the seats before it own. Setting the top bit
  // of each byte lets one subtraction compare them all with a place.
  constexpr std::uint64_t kOnes = 0x0101'0101'0101'0101;
  constexpr std::uint64_t kTopBits = kOnes << 7;
  std::uint64_t free_places = 0;
  for (int seat = 0; seat < players; ++seat) {
    const int extra = (starter + seat) % players < kCards % players ? 1 : 0;
    free_places += (kCards / players + extra) * kOnes << (8 * seat);
  }
  free_places -= kOnes;

  Hands hands;
  hands[0] = rules.starting_card();
  int undealt = kCards - 1;
  for (const Card card : rules.deck() - rules.starting_card()) {
    const int place = stream.below(undealt--);
    const std::uint64_t past_place = ((free_places | kTopBits) - (place + 1) * kOnes) & kTopBits;
    hands[lowest_bit(past_place) / 8] |= card;
    free_places -= past_place >> 7;
  }
  return hands;
}

}  // namespace playout::sevens
