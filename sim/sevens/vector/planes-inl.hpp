// The table of a vector of games, in the form in which a turn is cheapest. Highway compiles this
// once for each target.
//
// Planes are transposed lanes: plane `d` has a bit for each lane, about the card at bit
// `d` of that lane's byte. So a player's playable cards are one byte, a bit a lane, and so is a
// move.
#if defined(PLAYOUT_VECTOR_PLANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PLAYOUT_VECTOR_PLANES_INL
#undef PLAYOUT_VECTOR_PLANES_INL
#else
#define PLAYOUT_VECTOR_PLANES_INL
#endif

#include <array>
#include <bit>

#include "sim/sevens/vector/turns-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace playout::sevens::HWY_NAMESPACE {

using Planes = std::array<Bytes, kLanes>;

template <int kStep>
HWY_INLINE void swap_blocks(Planes& rows, int low_bits) {
  HWY_UNROLL(8)
  for (int row = 0; row < kLanes; ++row) {
    if ((row & kStep) != 0) continue;
    const Bytes changed =
        (shift_pairs_right<kStep>(rows[row]) ^ rows[row + kStep]) & every_game(low_bits);
    rows[row + kStep] = rows[row + kStep] ^ changed;
    rows[row] = rows[row] ^ shift_pairs_left<kStep>(changed);
  }
}

/// From lanes to planes, or back: the 8 by 8 bit transpose of Warren's Hacker's Delight.
PLAYOUT_INLINE_IF_NATIVE Planes transposed(Planes rows) {
  swap_blocks<1>(rows, 0x55);
  swap_blocks<2>(rows, 0x33);
  swap_blocks<4>(rows, 0x0F);
  return rows;
}

/// A hand, as the places where each lane changes between its cards and those of others.
struct HandEdges {
  Planes edges;

  HWY_INLINE void set(const Planes& hand) {
    edges[0] = hand[0];
    HWY_UNROLL(8)
    for (int depth = 1; depth < kLanes; ++depth) edges[depth] = hand[depth] ^ hand[depth - 1];
  }
};

/// How far each lane has come.
struct Progress {
  /// The cards that are down or open, and the place past the end of a full lane.
  Planes reached;

  HWY_INLINE void set(const LaneBytes& open) {
    for (int lane = 0; lane < kLanes; ++lane) {
      reached[lane] = open[lane] | hn::SaturatedSub(open[lane], every_game(1));
    }
    reached = transposed(reached);
  }

  /// The open cards, in the form of `Lanes::open`.
  HWY_INLINE LaneBytes open() const {
    LaneBytes lanes = transposed(reached);
    for (Bytes& lane : lanes) lane = hn::AverageRound(lane, hn::Zero(kBytes));
    return lanes;
  }

  /// The lanes whose open card the hand holds: those that have passed an odd number of its edges.
  HWY_INLINE Bytes playable(const HandEdges& hand) const {
    Bytes even = reached[0] & hand.edges[0];
    Bytes odd = reached[1] & hand.edges[1];
    HWY_UNROLL(4)
    for (int depth = 2; depth < kLanes; depth += 2) {
      even = even ^ (reached[depth] & hand.edges[depth]);
      odd = odd ^ (reached[depth + 1] & hand.edges[depth + 1]);
    }
    return even ^ odd;
  }

  /// Lays the open card of each game's `lane`, which is one bit or none.
  HWY_INLINE void lay(Bytes lane) {
    HWY_UNROLL(8)
    for (int depth = kLanes - 1; depth > 1; --depth) {
      reached[depth] = hn::OrAnd(reached[depth], reached[depth - 1], lane);
    }
    reached[1] = reached[1] | lane;
    // The next bit is an upper lane that the seven opens, or a lane that is open already.
    reached[0] = reached[0] | (lane + lane);
  }

  /// Advances each lane past the cards that the players who are out have laid down.
  HWY_INLINE void step_over(const Planes& laid_down) {
    HWY_UNROLL(8)
    for (int depth = 1; depth < kLanes; ++depth) {
      reached[depth] = hn::OrAnd(reached[depth], reached[depth - 1], laid_down[depth - 1]);
    }
  }
};

#if HWY_TARGET == HWY_EMU128
/// The same class as below, but with arithmetic, since the portable target has slow lookups.
class LaneChoice {
 public:
  HWY_INLINE void set(Bytes lanes) { lanes_ = lanes; }

  HWY_NOINLINE Bytes count() const {
    Bytes count = hn::Zero(kBytes);
    for (int lane = 0; lane < kLanes; ++lane) {
      count = count + hn::Min(lanes_ & every_game(1 << lane), every_game(1));
    }
    return count;
  }

  HWY_NOINLINE Bytes nth(Bytes n) const {
    Bytes rest = lanes_;
    for (int skipped = 1; skipped < kLanes; ++skipped) {
      const Bytes skips = hn::Min(n, every_game(1));
      rest = rest & (rest - skips);
      n = n - skips;
    }
    return rest & (hn::Zero(kBytes) - rest);
  }

 private:
  Bytes lanes_;
};
#else
/// For each half of a byte: how many bits it has set, and where `runs` lists those bits in order.
struct alignas(16) HalfBytes {
  std::array<std::uint8_t, 16> runs = {0, 1, 2, 4, 8, 1, 2, 8, 1, 4, 8, 1, 8};
  std::array<std::uint8_t, 16> counts{};
  std::array<std::uint8_t, 16> starts{};

  constexpr HalfBytes() {
    for (unsigned start = 1; runs[start] != 0; ++start) {
      unsigned bits = 0;
      for (unsigned at = start; runs[at] > bits; ++at) {
        bits |= runs[at];
        counts[bits] = std::popcount(bits);
        starts[bits] = start;
      }
    }
  }
};
inline constexpr HalfBytes kHalfBytes;

/// A set of lanes, taken apart so that its nth can be found.
class LaneChoice {
 public:
  HWY_INLINE void set(Bytes lanes) {
    low_ = lanes & every_game(15);
    high_ = hn::ShiftRight<4>(lanes);
    low_count_ = look_up(kHalfBytes.counts.data(), low_);
  }

  HWY_INLINE Bytes count() const { return low_count_ + look_up(kHalfBytes.counts.data(), high_); }

  /// The bit of lane `n` of the set, counted from 0. An empty set gives 0.
  HWY_INLINE Bytes nth(Bytes n) const {
    const Bytes past_low = n - low_count_;
    const Bytes start = look_up(kHalfBytes.starts.data(), by_top_bit(past_low, low_, high_));
    const Bytes bit = look_up(kHalfBytes.runs.data(), start + hn::Min(n, past_low));
    return by_top_bit(past_low, bit, shift_pairs_left<4>(bit));
  }

 private:
  Bytes low_;
  Bytes high_;
  Bytes low_count_;
};
#endif

}  // namespace playout::sevens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
