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

/// One seat's strategy, in every game of a batch.
class Seat {
 public:
  /// With no ranking the seat chooses uniformly.
  HWY_INLINE void assign(const Ranking* ranking, Rules rules) {
    ranking_ = ranking;
    ace_high_ = rules.ace_high;
    if (ranking != nullptr) ranks_.tabulate(*ranking);
  }

  HWY_INLINE void start(const Keys& keys, int seat, const LaneBytes& hand) {
    if (ranking_ == nullptr) {
      luck_.start(keys, seat_purpose(seat));
    } else {
      rank_sevens(hand);
    }
  }

  /// Lays a card in every game where it can, and is nonzero in those.
  HWY_INLINE Bytes move(const LaneBytes& hand, LaneBytes& open) {
    return ranking_ == nullptr ? move_uniformly(hand, open) : move_by_rank(hand, open);
  }

  /// Keeps the seat's stream in step over a turn on which it had no choice.
  HWY_INLINE void skip_draw() {
    if (ranking_ == nullptr) luck_.below(every_game(1));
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
    LaneBytes cards;
    LaneBytes best_so_far;
    Bytes best = hn::Zero(kBytes);
    HWY_UNROLL(8)
    for (int lane = 0; lane < kLanes; ++lane) {
      cards[lane] = hand[lane] & open[lane];
      // Negating a card's bit sets all from there up; and an unplayable lane gets rank 0.
      best = hn::Max(best, rank_of_innermost(lane, hand[lane] & (hn::Zero(kBytes) - cards[lane])));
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

  PLAYOUT_INLINE_IF_NATIVE Bytes rank_of_innermost(int lane, Bytes held) const {
    if (!is_lower(lane)) {
      return ace_high_ ? look_up(ranks_.upper.data(), 8, held)
                       : look_up(ranks_.upper.data(), 4, held);
    }
    return hn::IfThenElse(hn::TestBit(held, every_game(kSevenBit)), seven_ranks_[lane / 2],
                          look_up(ranks_.lower.data(), 4, hn::ShiftRight<1>(held)));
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

  Streams<SeatStream> luck_;
  std::array<Bytes, kSuits> seven_ranks_;
  LaneRanks ranks_;
  const Ranking* ranking_ = nullptr;
  bool ace_high_ = false;
};

/// Seats a lineup, and plays batch after batch with it.
class Table {
 public:
  HWY_NOINLINE Table(Rules rules, const Lineup& lineup) : rules_(rules) {
    for (int seat = 0; seat < rules.players; ++seat) {
      seats_[seat].assign(lineup[seat]->ranking(), rules);
    }
  }

  /// Deals a batch, and lays the starting card if the rules name one.
  HWY_NOINLINE void start(const Keys& keys, Standings& standings) {
    Places places;
    draw_places(keys, kCards, places);
    deal_for_any_players(rules_, places, hands_, standings.cards_left);
    for (int lane = 0; lane < kLanes; ++lane)
      open_[lane] = every_game(is_lower(lane) ? kSevenBit : 0);
    for (int seat = 0; seat < rules_.players; ++seat) {
      seats_[seat].start(keys, seat, hands_[seat]);
      standings.passes[seat] = hn::Zero(kBytes);
    }
    if (rules_.opening == Opening::kAny) return;
    LaneBytes starting_card;
    starting_card.fill(hn::Zero(kBytes));
    starting_card[lane_of(rules_.starting_card())] = every_game(kSevenBit);
    lay(starting_card, open_);
    seats_[0].skip_draw();
    standings.cards_left[0] = standings.cards_left[0] - every_game(1);
  }

  HWY_INLINE Bytes move(int seat) { return seats_[seat].move(hands_[seat], open_); }

  /// For a seat whose moves are chosen elsewhere.
  const LaneBytes& hand(int seat) const { return hands_[seat]; }
  LaneBytes& open() { return open_; }

 private:
  std::array<Seat, kMostPlayers> seats_;
  BatchHands hands_;
  /// The card that each lane accepts next, if any.
  LaneBytes open_;
  Rules rules_;
};

}  // namespace playout::sevens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
