// Taking turns in a vector of games, whoever moves. Highway compiles this once for each target.
#if defined(PLAYOUT_VECTOR_TURNS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PLAYOUT_VECTOR_TURNS_INL
#undef PLAYOUT_VECTOR_TURNS_INL
#else
#define PLAYOUT_VECTOR_TURNS_INL
#endif

#include <array>

#include "sim/sevens/vector/batch-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace playout::sevens::HWY_NAMESPACE {

/// Puts at most one card in each game on the table.
HWY_INLINE void lay(const LaneBytes& cards, LaneBytes& open) {
  HWY_UNROLL(8)
  for (int lower = 0; lower < kLanes; lower += 2) {
    open[lower] = open[lower] + cards[lower];
    // A seven opens its upper lane too, whose first bit is the same.
    open[lower + 1] =
        hn::OrAnd(open[lower + 1] + cards[lower + 1], cards[lower], every_game(kSevenBit));
  }
}

/// How each game of a batch stands. The winner is the seat with no cards left.
struct Standings {
  SeatBytes cards_left;
  SeatBytes passes;
};

/// Takes turns round the seats, from `seat` on, until every game is won. None may be won already.
///
/// `tables[i].move(seat)` lays at most one of the seat's cards in each game, and is nonzero where
/// it did. A game that is won plays on with the rest, but nothing in it is counted any more. Only
/// the first `count` tables take part.
template <class Table, std::size_t kTables>
HWY_INLINE void play_out(int players, int seat, std::array<Table, kTables>& tables,
                         std::array<Standings, kTables>& standings, std::size_t count = kTables) {
  // 1 for each game that nobody has won yet.
  std::array<Bytes, kTables> undecided;
  for (Bytes& games : undecided) games = every_game(1);
  Bytes any_undecided;
  do {
    any_undecided = hn::Zero(kBytes);
    for (std::size_t i = 0; i < count; ++i) {
      const Bytes played = hn::Min(tables[i].move(seat), undecided[i]);
      Bytes& cards_left = standings[i].cards_left[seat];
      Bytes& passes = standings[i].passes[seat];
      cards_left = cards_left - played;
      passes = passes + (undecided[i] - played);
      undecided[i] = hn::Min(undecided[i], cards_left);
      any_undecided = any_undecided | undecided[i];
    }
    seat = seat + 1 == players ? 0 : seat + 1;
  } while (!hn::AllTrue(kBytes, any_undecided == hn::Zero(kBytes)));
}

}  // namespace playout::sevens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
