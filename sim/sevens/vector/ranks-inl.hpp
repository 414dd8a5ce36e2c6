// Playing by a Ranking in a vector of games. Highway compiles this once for each target.
#if defined(PLAYOUT_VECTOR_RANKS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PLAYOUT_VECTOR_RANKS_INL
#undef PLAYOUT_VECTOR_RANKS_INL
#else
#define PLAYOUT_VECTOR_RANKS_INL
#endif

#include <array>

#include "sim/sevens/vector/planes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace playout::sevens::HWY_NAMESPACE {

/// `table[index]`, for indices below 16 times `blocks`.
HWY_INLINE Bytes look_up(const std::uint8_t* table, int blocks, Bytes index) {
  constexpr hn::ScalableTag<std::int8_t> kSigned;
  const Bytes within_block = index & every_game(15);
  Bytes found = look_up(table, within_block);
  HWY_UNROLL(8)
  for (int block = 1; block < blocks; ++block) {
    const auto reaches_block =
        hn::BitCast(kSigned, index) > hn::Set(kSigned, static_cast<std::int8_t>(16 * block - 1));
    found = hn::IfThenElse(hn::RebindMask(kBytes, reaches_block),
                           look_up(table + 16 * block, within_block), found);
  }
  return found;
}

HWY_INLINE Bytes reverse_bits(Bytes bytes) {
  alignas(16) static constexpr std::array<std::uint8_t, 16> kReversed = {0, 8, 4, 12, 2, 10, 6, 14,
                                                                         1, 9, 5, 13, 3, 11, 7, 15};
  return hn::ShiftLeft<4>(look_up(kReversed.data(), 1, bytes)) |
         look_up(kReversed.data(), 1, hn::ShiftRight<4>(bytes));
}

/// The rank of each suit's seven, where the hand holds it.
using SevenRanks = std::array<Bytes, kSuits>;

/// One byte of a Ranking's ranks, laid out for vectors.
class VectorRanking {
 public:
  /// A null `ranking` stands for a uniform choice.
  HWY_INLINE void assign(const Ranking* ranking, Rules rules, int byte = 0) {
    by_pattern_ = ranking == nullptr ? nullptr : ranking->byte_of_ranks(byte);
    ace_high_ = rules.ace_high;
    if (ranking != nullptr) ranks_.tabulate(by_pattern_, ace_high_);
  }

  bool is_uniform() const { return by_pattern_ == nullptr; }
  /// A bit for each lane that lacks the ace.
  int short_lanes() const { return ace_high_ ? 0x55 : 0xAA; }

  /// A seven's rank depends on two lanes, which is too much for a vector lookup. A game needs it
  /// only once.
  HWY_NOINLINE void rank_sevens(const LaneBytes& hand, SevenRanks& sevens) const {
    // By suit, and then by game. A pattern is bit 1 and up of the two bytes.
    HWY_ALIGN std::array<std::uint8_t, kSuits * kBatch> lower;
    HWY_ALIGN std::array<std::uint8_t, kSuits * kBatch> upper;
    HWY_ALIGN std::array<std::uint8_t, kSuits * kBatch> ranks;
    std::array<std::uint64_t, kSuits * kBatch / 64> is_held;
    HWY_UNROLL(4)
    for (int suit = 0; suit < kSuits; ++suit) {
      hn::Store(hn::ShiftRight<1>(reverse_bits(hand[2 * suit])), kBytes, &lower[suit * kBatch]);
      hn::Store(hand[2 * suit + 1], kBytes, &upper[suit * kBatch]);
      hn::Store(hn::Zero(kBytes), kBytes, &ranks[suit * kBatch]);
      hn::StoreMaskBits(kBytes, hn::TestBit(hand[2 * suit], every_game(kSevenBit)),
                        reinterpret_cast<std::uint8_t*>(is_held.data()) + suit * kBatch / 8);
    }
    const std::uint8_t* const by_pattern = by_pattern_;
    for (std::size_t word = 0; word < is_held.size(); ++word) {
      for (std::uint64_t rest = is_held[word]; rest != 0; rest &= rest - 1) {
        const std::size_t i = 64 * word + std::countr_zero(rest);
        ranks[i] = by_pattern[lower[i] + 128 * upper[i]];
      }
    }
    for (int suit = 0; suit < kSuits; ++suit)
      sevens[suit] = hn::Load(kBytes, &ranks[suit * kBatch]);
  }

  /// The rank of the first of the cards `held` in a lane, or 0 where there is none.
  PLAYOUT_INLINE_IF_NATIVE Bytes rank_of_first(int lane, Bytes held,
                                               const SevenRanks& sevens) const {
    if (!is_lower(lane)) {
      return ace_high_ ? look_up(ranks_.upper.data(), 8, held)
                       : look_up(ranks_.upper.data(), 4, held);
    }
    return hn::IfThenElse(hn::TestBit(held, every_game(kSevenBit)), sevens[lane / 2],
                          look_up(ranks_.lower.data(), 4, hn::ShiftRight<1>(held)));
  }

  /// The same for cards past a lane's own first, given as an index of `LaneRanks::later`.
  HWY_INLINE Bytes rank_of_later(Bytes index) const {
    return look_up(ranks_.later.data(), 6, index);
  }

 private:
  LaneRanks ranks_;
  const std::uint8_t* by_pattern_ = nullptr;
  bool ace_high_ = false;
};

/// The cards of a lane's `hand` from `card` on. Negating a card's bit sets all from there up.
HWY_INLINE Bytes from_card_on(Bytes hand, Bytes card) { return hand & (hn::Zero(kBytes) - card); }

/// A hand that is played by a ranking. A lane's playable card is always the first that the hand has
/// left there, so each lane keeps that card's rank, and a turn looks up just one new rank.
class RankedHand {
 public:
  HWY_NOINLINE void start(const VectorRanking& ranking, const LaneBytes& hand,
                          const LaneBytes& open, bool holds_sevens) {
    SevenRanks sevens;
    sevens.fill(hn::Zero(kBytes));
    if (holds_sevens) ranking.rank_sevens(hand, sevens);
    LaneBytes ranks;
    HWY_UNROLL(8)
    for (int lane = 0; lane < kLanes; ++lane) {
      const Bytes held = is_lower(lane) ? from_card_on(hand[lane], open[lane]) : hand[lane];
      ranks[lane] = ranking.rank_of_first(lane, held, sevens);
    }
    rank_bits_ = transposed(ranks);
  }

  /// Keeps the `lanes` whose rank has this bit set, or all of them if none has.
  HWY_INLINE Bytes narrowed(Bytes lanes, int bit) const {
    const Bytes higher = lanes & rank_bits_[bit];
    return hn::IfThenElse(higher == hn::Zero(kBytes), lanes, higher);
  }

  /// The cards of `hand` that are not down in each game's `lane`, for `rank_of_later`.
  static HWY_INLINE Bytes cards_left_in(Bytes lane, const Planes& hand, const Progress& progress,
                                        const VectorRanking& ranking) {
    // An average shifts in a bit from the top.
    Bytes index = hn::Zero(kBytes);
    const auto shift_in = [&](Bytes lanes) HWY_ATTR {
      index = hn::AverageRound(index, hn::VecFromMask(kBytes, (lanes & lane) == lane));
    };
    HWY_UNROLL(8)
    for (int depth = 1; depth < kLanes - 1; ++depth) {
      shift_in(hn::AndNot(progress.reached[depth + 1], hand[depth]));
    }
    shift_in(every_game(ranking.short_lanes()));
    return hn::AverageRound(index, hn::Zero(kBytes));
  }

  HWY_INLINE void set_rank(Bytes lane, Bytes rank) {
    HWY_UNROLL(8)
    for (int bit = kLanes - 1; bit >= 0; --bit, rank = rank + rank) {
      rank_bits_[bit] = by_top_bit(rank, rank_bits_[bit] | lane, hn::AndNot(lane, rank_bits_[bit]));
    }
  }

 private:
  Planes rank_bits_;
};

}  // namespace playout::sevens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
