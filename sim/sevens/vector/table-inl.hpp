// A lineup, seated at a batch of games. Highway compiles this once for each target.
#if defined(PLAYOUT_VECTOR_TABLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PLAYOUT_VECTOR_TABLE_INL
#undef PLAYOUT_VECTOR_TABLE_INL
#else
#define PLAYOUT_VECTOR_TABLE_INL
#endif

#include <array>

#include "sim/sevens/vector/turns-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace playout::sevens::HWY_NAMESPACE {

/// `table[index]`, for indices below 16 times `blocks`.
HWY_INLINE Bytes look_up(const std::uint8_t* table, int blocks, Bytes index) {
  constexpr hn::ScalableTag<std::int8_t> kSigned;
  const Bytes within_block = index & every_game(15);
  Bytes found = hn::TableLookupBytes(hn::LoadDup128(kBytes, table), within_block);
  HWY_UNROLL(8)
  for (int block = 1; block < blocks; ++block) {
    const auto reaches_block =
        hn::BitCast(kSigned, index) > hn::Set(kSigned, static_cast<std::int8_t>(16 * block - 1));
    found = hn::IfThenElse(
        hn::RebindMask(kBytes, reaches_block),
        hn::TableLookupBytes(hn::LoadDup128(kBytes, table + 16 * block), within_block), found);
  }
  return found;
}

HWY_INLINE Bytes reverse_bits(Bytes bytes) {
  alignas(16) static constexpr std::array<std::uint8_t, 16> kReversed = {0, 8, 4, 12, 2, 10, 6, 14,
                                                                         1, 9, 5, 13, 3, 11, 7, 15};
  return hn::ShiftLeft<4>(look_up(kReversed.data(), 1, bytes)) |
         look_up(kReversed.data(), 1, hn::ShiftRight<4>(bytes));
}

/// A ranking of one seat's cards, in every game of a batch.
class SeatRanks {
 public:
  HWY_INLINE void assign(const Ranking* ranking, Rules rules) {
    ranking_ = ranking;
    ace_high_ = rules.ace_high;
    seven_ranks_.fill(hn::Zero(kBytes));
    if (ranking != nullptr) ranks_.tabulate(*ranking);
  }

  bool is_uniform() const { return ranking_ == nullptr; }

  /// Of the lane's playable `card`, and 0 where there is none.
  HWY_INLINE Bytes rank_of(int lane, Bytes hand, Bytes card) const {
    // Negating a card's bit sets all from there up.
    return rank_of_innermost(lane, hand & (hn::Zero(kBytes) - card));
  }

  /// A seven's rank depends on two lanes, which is too much for a shuffle. It is needed only once.
  HWY_INLINE void rank_sevens(const LaneBytes& hand) {
    HWY_ALIGN std::array<std::uint8_t, kBatch> lower;
    HWY_ALIGN std::array<std::uint8_t, kBatch> upper;
    HWY_ALIGN std::array<std::uint8_t, kBatch> ranks;
    for (int suit = 0; suit < kSuits; ++suit) {
      hn::Store(hand[2 * suit], kBytes, lower.data());
      hn::Store(hand[2 * suit + 1], kBytes, upper.data());
      for (std::size_t i = 0; i < kBatch; ++i) {
        ranks[i] = ranking_->rank_of_innermost(kLowerValues[lower[i]] | upper_values(upper[i]));
      }
      seven_ranks_[suit] = hn::Load(kBytes, ranks.data());
    }
  }

 private:
  PLAYOUT_INLINE_IF_NATIVE Bytes rank_of_innermost(int lane, Bytes held) const {
    if (!is_lower(lane)) {
      return ace_high_ ? look_up(ranks_.upper.data(), 8, held)
                       : look_up(ranks_.upper.data(), 4, held);
    }
    return hn::IfThenElse(hn::TestBit(held, every_game(kSevenBit)), seven_ranks_[lane / 2],
                          look_up(ranks_.lower.data(), 4, hn::ShiftRight<1>(held)));
  }

  std::array<Bytes, kSuits> seven_ranks_;
  LaneRanks ranks_;
  const Ranking* ranking_ = nullptr;
  bool ace_high_ = false;
};

/// Lays, of the playable cards, the first with the highest rank, and returns that rank.
template <class RankOf>
HWY_INLINE Bytes lay_highest(const LaneBytes& hand, LaneBytes& open, const RankOf& ranks) {
  LaneBytes cards;
  LaneBytes best_so_far;
  Bytes best = hn::Zero(kBytes);
  HWY_UNROLL(8)
  for (int lane = 0; lane < kLanes; ++lane) {
    cards[lane] = hand[lane] & open[lane];
    best = hn::Max(best, ranks.rank_of(lane, hand[lane], cards[lane]));
    best_so_far[lane] = best;
  }
  // The lane to play is the first at which the best rank has been reached.
  Bytes reached_before = hn::Zero(kBytes);
  HWY_UNROLL(8)
  for (int lane = 0; lane < kLanes; ++lane) {
    const Bytes reached = hn::VecFromMask(kBytes, best_so_far[lane] == best);
    cards[lane] = cards[lane] & hn::AndNot(reached_before, reached);
    reached_before = reached;
  }
  lay(cards, open);
  return best;
}

/// One seat's strategy, in every game of a batch.
class Seat {
 public:
  /// With no ranking the seat chooses uniformly.
  HWY_INLINE void assign(const Ranking* ranking, Rules rules) { ranks_.assign(ranking, rules); }

  HWY_INLINE void start(const Keys& keys, int seat, const LaneBytes& hand, bool holds_sevens) {
    if (ranks_.is_uniform()) {
      luck_.start(keys, seat_purpose(seat));
    } else if (holds_sevens) {
      ranks_.rank_sevens(hand);
    }
  }

  /// Lays a card in every game where it can, and is nonzero in those.
  HWY_INLINE Bytes move(const LaneBytes& hand, LaneBytes& open) {
    return ranks_.is_uniform() ? move_uniformly(hand, open) : move_by_rank(hand, open);
  }

  /// Keeps the seat's stream in step over a turn on which it had no choice.
  HWY_INLINE void skip_draw() {
    if (ranks_.is_uniform()) luck_.below(every_game(1));
  }

 private:
  PLAYOUT_INLINE_IF_NATIVE Bytes move_uniformly(const LaneBytes& hand, LaneBytes& open) {
    LaneBytes cards;
    LaneBytes playable_before;
    Bytes playable = hn::Zero(kBytes);
    HWY_UNROLL(8)
    for (int lane = 0; lane < kLanes; ++lane) {
      cards[lane] = hand[lane] & open[lane];
      playable_before[lane] = playable;
      playable = playable + hn::Min(cards[lane], every_game(1));
    }
    const Bytes choice = luck_.below(hn::Max(playable, every_game(1)));
    HWY_UNROLL(8)
    for (int lane = 0; lane < kLanes; ++lane) {
      cards[lane] = hn::IfThenElseZero(playable_before[lane] == choice, cards[lane]);
    }
    lay(cards, open);
    return playable;
  }

  PLAYOUT_INLINE_IF_NATIVE Bytes move_by_rank(const LaneBytes& hand, LaneBytes& open) const {
    return lay_highest(hand, open, ranks_);
  }

  Streams<SeatStream> luck_;
  SeatRanks ranks_;
};

/// Seats a lineup, and plays batch after batch with it.
class Table {
 public:
  /// `seats_with_pips` is as in Outcomes.
  HWY_NOINLINE Table(Rules rules, const Lineup& lineup, unsigned seats_with_pips)
      : rules_(rules), seats_with_pips_(seats_with_pips) {
    first_lanes_.set(rules, rules.names_opening() ? rules.starting_card() : rules.first_table());
    for (int seat = 0; seat < rules.players; ++seat) {
      seats_[seat].assign(lineup[seat]->ranking(), rules);
    }
  }

  /// Deals a batch, and lays the starting card if the rules name one.
  HWY_NOINLINE void start(const Keys& keys, Standings& standings) {
    Places places;
    draw_places(keys, kCards, places);
    deal_for_any_players(rules_, places, hands_, standings.cards_left);
    lanes_ = first_lanes_;
    const bool are_laid = rules_.opening == Opening::kLaid;
    for (int seat = 0; seat < rules_.players; ++seat) {
      seats_[seat].start(keys, seat, hands_[seat], !are_laid);
      standings.passes[seat] = hn::Zero(kBytes);
      if (has_pips(seat)) reached_[seat] = lanes_.open;
      for (int lower = 0; are_laid && lower < kLanes; lower += 2) {
        standings.cards_left[seat] =
            standings.cards_left[seat] - (hands_[seat][lower] & every_game(kSevenBit));
      }
    }
    if (!rules_.names_opening()) return;
    seats_[0].skip_draw();
    standings.cards_left[0] = standings.cards_left[0] - every_game(1);
  }

  HWY_INLINE void end_turn(int seat, Bytes is_counted) {
    if (has_pips(seat)) lanes_.note(reached_[seat], is_counted);
  }
  HWY_INLINE void lay_down(int seat, Bytes is_out) { lanes_.lay_down(hands_[seat], is_out); }

  /// Writes out the batch's games, which are over, from `first` on.
  HWY_INLINE void store(const Standings& standings, std::size_t first, Outcomes& outcomes) const {
    for (int seat = 0; seat < rules_.players; ++seat) {
      hn::StoreU(standings.cards_left[seat], kBytes, &outcomes.cards_left[seat][first]);
      hn::StoreU(standings.passes[seat], kBytes, &outcomes.passes[seat][first]);
      if (!has_pips(seat)) continue;
      const auto has_won = standings.cards_left[seat] == hn::Zero(kBytes);
      HWY_ALIGN std::array<std::array<std::uint8_t, kBatch>, 2> halves;
      for (int half = 0; half < 2; ++half) {
        hn::Store(hn::IfThenZeroElse(has_won, pips_in(hands_[seat], reached_[seat], 2 * half)),
                  kBytes, halves[half].data());
      }
      std::uint16_t* const pips = &outcomes.pips_left[seat][first];
      for (std::size_t i = 0; i < kBatch; ++i) pips[i] = halves[0][i] + halves[1][i];
    }
  }

  HWY_INLINE Bytes move(int seat) { return seats_[seat].move(hands_[seat], lanes_.open); }

  /// For a seat whose moves are chosen elsewhere.
  const LaneBytes& hand(int seat) const { return hands_[seat]; }
  Lanes& lanes() { return lanes_; }
  LaneBytes& open() { return lanes_.open; }

 private:
  bool has_pips(int seat) const { return (seats_with_pips_ >> seat & 1) != 0; }

  std::array<Seat, kMostPlayers> seats_;
  BatchHands hands_;
  Lanes lanes_;
  Lanes first_lanes_;
  /// The open cards after each seat's last turn that counted.
  BatchHands reached_;
  Rules rules_;
  unsigned seats_with_pips_;
};

}  // namespace playout::sevens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
