// One game as a GPU thread plays it. A GPU can't index its registers, and puts any array that is
// indexed at run time in slow memory. So the number of players is a compile-time constant here, and
// every loop over the seats is unrolled. The deal and the moves are the same as those of `deal` and
// `Game`.
#pragma once

#include <cstdint>

#include "sim/sevens/deal.hpp"
#include "sim/sevens/ranking.hpp"

#ifdef __CUDA_ARCH__
#define PLAYOUT_UNROLL _Pragma("unroll")
#else
#define PLAYOUT_UNROLL
#endif

namespace playout::sevens::gpu {

/// How a game ended for one seat. The winner is the seat with no cards.
struct SeatResult {
  CardSet hand;
  int passes = 0;
};

template <int kPlayers>
class RegisterGame {
 public:
  /// Each seat's ranking. Null stands for the strategy `random`.
  using Rankings = Array<const Ranking*, kPlayers>;

  PLAYOUT_ANYWHERE RegisterGame(Rules rules, std::uint64_t key)
      : rules_(rules), table_(rules.first_table()) {
    deal_hands(key);
    PLAYOUT_UNROLL
    for (int seat = 0; seat < kPlayers; ++seat) {
      seats_[seat].hand -= table_;
      seats_[seat].luck = {key, seat_purpose(seat)};
    }
  }

  PLAYOUT_ANYWHERE void play_out(const Rankings& rankings) {
    while (!is_over_) {
      PLAYOUT_UNROLL
      for (int seat = 0; seat < kPlayers; ++seat) {
        if (!is_over_) take_turn(seats_[seat], rankings[seat]);
      }
    }
  }

  PLAYOUT_ANYWHERE SeatResult result(int wanted) const {
    SeatResult result;
    PLAYOUT_UNROLL
    for (int seat = 0; seat < kPlayers; ++seat) {
      // This uses a mask, because the compiler would turn an `if` back into a run-time index.
      const int mask = seat == wanted ? -1 : 0;
      result.hand |= seats_[seat].hand & CardSet(mask);
      result.passes |= seats_[seat].passes & mask;
    }
    if (players_in_ == 1 && !rules_.puts_out(result.passes)) result.hand = {};
    return result;
  }

 private:
  struct Seat {
    CardSet hand;
    int passes = 0;
    SeatStream luck;
  };

  PLAYOUT_ANYWHERE void deal_hands(std::uint64_t key) {
    DealStream stream(key, kDealPurpose);
    const int starter = stream.below(kCards) % kPlayers;
    // For each seat, how many cards it and the seats before it still need. Seat 0 already has the
    // starting card.
    Array<int, kPlayers> places_up_to;
    int places = -1;
    PLAYOUT_UNROLL
    for (int seat = 0; seat < kPlayers; ++seat) {
      places += (kCards + kPlayers - 1 - (starter + seat) % kPlayers) / kPlayers;
      places_up_to[seat] = places;
    }

    seats_[0].hand = rules_.starting_card();
    for (const Card card : rules_.deck() - rules_.starting_card()) {
      const int place = stream.below(places_up_to[kPlayers - 1]);
      CardSet undealt = card;
      PLAYOUT_UNROLL
      for (int seat = 0; seat < kPlayers; ++seat) {
        if (place >= places_up_to[seat]) continue;
        --places_up_to[seat];
        seats_[seat].hand |= undealt;
        undealt = {};
      }
    }
  }

  /// A random player draws a number even when it must pass, as on the other engines. A ranking
  /// never uses its draws, so they are skipped.
  PLAYOUT_ANYWHERE void take_turn(Seat& seat, const Ranking* ranking) {
    const CardSet playable = seat.hand & rules_.open_cards(table_);
    const int draw =
        ranking == nullptr ? seat.luck.below(playable.empty() ? 1 : playable.size()) : 0;
    if (playable.empty()) {
      pass(seat);
      return;
    }
    const Card card = ranking == nullptr ? playable.nth(draw) : ranking->best(playable, seat.hand);
    table_ |= card;
    seat.hand -= card;
    is_over_ = seat.hand.empty();
  }

  PLAYOUT_ANYWHERE void pass(Seat& seat) {
    if (rules_.puts_out(seat.passes)) return;
    ++seat.passes;
    if (!rules_.puts_out(seat.passes)) return;
    table_ |= seat.hand;
    is_over_ = --players_in_ == 1;
  }

  Rules rules_;
  CardSet table_;
  Array<Seat, kPlayers> seats_;
  int players_in_ = kPlayers;
  bool is_over_ = false;
};

}  // namespace playout::sevens::gpu
