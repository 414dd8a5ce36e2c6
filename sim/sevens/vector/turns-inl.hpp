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

/// Copies `now` to `kept` in the games where `is_counted` is not zero.
HWY_INLINE void keep_where(Bytes is_counted, const LaneBytes& now, LaneBytes& kept) {
  const auto is_past = is_counted == hn::Zero(kBytes);
  HWY_UNROLL(8)
  for (int lane = 0; lane < kLanes; ++lane)
    kept[lane] = hn::IfThenElse(is_past, kept[lane], now[lane]);
}

/// The lanes of a batch's tables.
struct Lanes {
  /// Sets every game to the same `table`.
  HWY_INLINE void set(Rules rules, CardSet table) {
    const Rules opened{.ace_high = rules.ace_high, .pass_limit = rules.pass_limit};
    const CardSet accepted = opened.open_cards(table);
    for (int lane = 0; lane < kLanes; ++lane) {
      const bool has_begun =
          is_lower(lane) || table.contains({static_cast<Suit>(lane / 2), kSeven});
      const int next = lane_byte(accepted, lane);
      open[lane] = every_game(next != 0 || !has_begun ? next : lane_byte(rules.deck(), lane) + 1);
      laid_down[lane] = every_game(lane_byte(table, lane));
    }
  }

  /// Puts the `hand` on the table where `is_out` is all ones, and steps over such cards.
  HWY_INLINE void lay_down(const LaneBytes& hand, Bytes is_out) {
    HWY_UNROLL(8)
    for (int lane = 0; lane < kLanes; ++lane) {
      laid_down[lane] = hn::OrAnd(laid_down[lane], hand[lane], is_out);
      // The carry runs along the cards that are down, and stops at the first that is missing.
      open[lane] = hn::AndNot(laid_down[lane], laid_down[lane] + open[lane]);
    }
  }

  /// The card that each lane accepts next: none before its seven, and one past its end when it is
  /// full.
  LaneBytes open;
  /// Under a pass limit, the cards of those who are out. It may hold any others that are down.
  LaneBytes laid_down;
};

/// The pips in two suits of a hand, without the cards that were laid when the open cards were
/// those in `reached`.
inline HWY_NOINLINE Bytes pips_in(const LaneBytes& hand, const LaneBytes& reached, int first_suit) {
  // By lane, and then by the low and the high half of its byte.
  alignas(16) static constexpr auto kPips = [] {
    std::array<std::array<std::uint8_t, 16>, 4> pips{};
    for (int bits = 0; bits < 16; ++bits) {
      for (int bit = 0; bit < 8; ++bit) {
        if ((bits >> bit % 4 & 1) == 0) continue;
        pips[bit / 4][bits] += kSeven - bit;
        pips[2 + bit / 4][bits] += kSeven + 1 + bit;
      }
    }
    return pips;
  }();
  Bytes sum = hn::Zero(kBytes);
  for (int lane = 2 * first_suit; lane < 2 * first_suit + 4; ++lane) {
    const Bytes left = hn::AndNot(hn::SaturatedSub(reached[lane], every_game(1)), hand[lane]);
    const int row = is_lower(lane) ? 0 : 2;
    sum = sum +
          hn::TableLookupBytes(hn::LoadDup128(kBytes, kPips[row].data()), left & every_game(15)) +
          hn::TableLookupBytes(hn::LoadDup128(kBytes, kPips[row + 1].data()),
                               hn::ShiftRight<4>(left));
  }
  return sum;
}

/// How each game of a batch stands. The winner is the seat with no cards left.
struct Standings {
  SeatBytes cards_left;
  SeatBytes passes;
};

template <class Table, std::size_t kTables>
HWY_INLINE void move_each(std::array<Table, kTables>& tables, std::size_t count, int seat,
                          std::array<Bytes, kTables>& played) {
  for (std::size_t i = 0; i < count; ++i) played[i] = tables[i].move(seat);
}

/// Takes turns round the seats, from `seat` on, until every game is won. None may be won already.
///
/// `tables[i].move(seat)` lays at most one of the seat's cards in each game, and is nonzero where
/// it did. A game that is won plays on with the rest, but nothing in it is counted any more:
/// `end_turn(seat, is_counted)` is told in which games the turn counts. Only the first `count`
/// tables take part.
template <class Table, std::size_t kTables>
HWY_INLINE void play_out(int players, int seat, std::array<Table, kTables>& tables,
                         std::array<Standings, kTables>& standings, std::size_t count = kTables) {
  // 1 for each game that nobody has won yet.
  std::array<Bytes, kTables> undecided;
  for (Bytes& games : undecided) games = every_game(1);
  Bytes any_undecided;
  do {
    any_undecided = hn::Zero(kBytes);
    std::array<Bytes, kTables> moved;
    move_each(tables, count, seat, moved);
    for (std::size_t i = 0; i < count; ++i) {
      const Bytes played = hn::Min(moved[i], undecided[i]);
      tables[i].end_turn(seat, undecided[i]);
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

/// All ones in the games where this number of passes puts a seat out.
HWY_INLINE Bytes puts_out(Rules rules, Bytes passes) {
  return hn::VecFromMask(kBytes, passes == every_game(rules.pass_limit + 1));
}

HWY_INLINE Bytes players_in(Rules rules, const Standings& standings) {
  Bytes count = every_game(rules.players);
  for (int seat = 0; seat < rules.players; ++seat)
    count = count + puts_out(rules, standings.passes[seat]);
  return count;
}

/// The same under a pass limit. The tables also need `lay_down(seat, is_out)`, as in Lanes. A seat
/// that is out never moves, since no card of its hand is ever open.
template <class Table, std::size_t kTables>
HWY_INLINE void play_out_with_limit(Rules rules, int seat, std::array<Table, kTables>& tables,
                                    std::array<Standings, kTables>& standings,
                                    std::size_t count = kTables) {
  std::array<Bytes, kTables> undecided;
  // The players who are in, less one.
  std::array<Bytes, kTables> rivals;
  for (std::size_t i = 0; i < count; ++i) {
    rivals[i] = players_in(rules, standings[i]) - every_game(1);
    undecided[i] = every_game(1);
  }
  Bytes any_undecided;
  do {
    any_undecided = hn::Zero(kBytes);
    std::array<Bytes, kTables> moved;
    move_each(tables, count, seat, moved);
    for (std::size_t i = 0; i < count; ++i) {
      Bytes& cards_left = standings[i].cards_left[seat];
      Bytes& passes = standings[i].passes[seat];
      const Bytes is_counted = hn::AndNot(puts_out(rules, passes), undecided[i]);
      const Bytes played = hn::Min(moved[i], is_counted);
      tables[i].end_turn(seat, is_counted);
      cards_left = cards_left - played;
      passes = passes + (is_counted - played);
      const Bytes is_out = puts_out(rules, passes);
      tables[i].lay_down(seat, is_out);
      rivals[i] = rivals[i] - (is_counted & is_out);
      undecided[i] = hn::Min(undecided[i], hn::Min(cards_left, rivals[i]));
      any_undecided = any_undecided | undecided[i];
    }
    seat = seat + 1 == rules.players ? 0 : seat + 1;
  } while (!hn::AllTrue(kBytes, any_undecided == hn::Zero(kBytes)));

  for (std::size_t i = 0; i < count; ++i) {
    const Bytes has_rivals = hn::VecFromMask(kBytes, rivals[i] != hn::Zero(kBytes));
    for (int last = 0; last < rules.players; ++last) {
      Bytes& cards_left = standings[i].cards_left[last];
      cards_left = cards_left & (has_rivals | puts_out(rules, standings[i].passes[last]));
    }
  }
}

}  // namespace playout::sevens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
