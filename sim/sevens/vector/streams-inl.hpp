// sim/stream.hpp for a vector of games, draw for draw. Highway compiles this once for each target.
#if defined(PLAYOUT_VECTOR_STREAMS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PLAYOUT_VECTOR_STREAMS_INL
#undef PLAYOUT_VECTOR_STREAMS_INL
#else
#define PLAYOUT_VECTOR_STREAMS_INL
#endif

#include <array>

#include <hwy/highway.h>

#include "sim/sevens/engine.hpp"
#include "sim/stream.hpp"

// For the larger steps of a game. The portable target makes a loop of every operation, and hundreds
// of those in one function take the compiler many times longer than they do apart.
#undef PLAYOUT_INLINE_IF_NATIVE
#if HWY_TARGET == HWY_EMU128
#define PLAYOUT_INLINE_IF_NATIVE inline HWY_NOINLINE
#else
#define PLAYOUT_INLINE_IF_NATIVE HWY_INLINE
#endif

HWY_BEFORE_NAMESPACE();
namespace playout::sevens::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<std::uint8_t> kBytes;
constexpr hn::ScalableTag<std::uint16_t> kHalves;
constexpr hn::ScalableTag<std::uint32_t> kWords;
constexpr hn::ScalableTag<std::uint64_t> kLongs;
using Bytes = hn::Vec<decltype(kBytes)>;
using Halves = hn::Vec<decltype(kHalves)>;
using Words = hn::Vec<decltype(kWords)>;
using Longs = hn::Vec<decltype(kLongs)>;

/// Game i of a batch has byte i of a vector. A value of n bytes takes n vectors, and game i's lies
/// in vector i % n, over that same byte. So changing width takes only shifts, never a shuffle.
constexpr std::size_t kBatch = hn::MaxLanes(kBytes);

HWY_INLINE Bytes every_game(int byte) { return hn::Set(kBytes, static_cast<std::uint8_t>(byte)); }

/// The low and the high halves of the values in two vectors.
template <class Narrow>
struct Unzipped {
  Narrow low;
  Narrow high;
};

template <class Tag, class Wide>
HWY_INLINE Unzipped<hn::Vec<Tag>> unzip(Tag narrow, Wide even, Wide odd) {
  constexpr int kBits = 8 * sizeof(hn::TFromD<Tag>);
  return {hn::OddEven(hn::BitCast(narrow, hn::ShiftLeft<kBits>(odd)), hn::BitCast(narrow, even)),
          hn::OddEven(hn::BitCast(narrow, odd), hn::BitCast(narrow, hn::ShiftRight<kBits>(even)))};
}

HWY_INLINE Longs mix(Longs bits) {
  bits = hn::Mul(bits ^ hn::ShiftRight<30>(bits), hn::Set(kLongs, SplitMix64::kFirstFactor));
  bits = hn::Mul(bits ^ hn::ShiftRight<27>(bits), hn::Set(kLongs, SplitMix64::kSecondFactor));
  return bits ^ hn::ShiftRight<31>(bits);
}

/// The `game_key` of each game in a batch.
struct Keys {
  std::array<Longs, 8> parts;

  HWY_NOINLINE Keys(std::uint64_t seed, Games games) {
    const std::uint64_t origin = SplitMix64::word(seed, 1);
    const Longs steps =
        hn::Mul(hn::Iota(kLongs, 0), hn::Set(kLongs, 8 * games.stride * SplitMix64::kStep));
    for (std::size_t i = 0; i < parts.size(); ++i) {
      parts[i] = mix(steps + hn::Set(kLongs, origin + games[i] * SplitMix64::kStep));
    }
  }

  /// Word `n` of each SplitMix64 sequence, for the games in one of the four vectors of words.
  HWY_INLINE Unzipped<Words> word(int quarter, std::uint64_t n) const {
    const Longs offset = hn::Set(kLongs, n * SplitMix64::kStep);
    return unzip(kWords, mix(parts[quarter] + offset), mix(parts[quarter + 4] + offset));
  }
};

struct Generators {
  Words a;
  Words b;
  Words c;
  Words d;

  HWY_INLINE Words next() {
    const Words word = hn::RotateRight<32 - 7>(a + d) + a;
    const Words b_d = b ^ d;
    const Words new_c = hn::Xor3(a, c, hn::ShiftLeft<9>(b));
    b = hn::Xor3(a, b, c);
    a = a ^ b_d;
    c = new_c;
    d = hn::RotateRight<32 - 11>(b_d);
    return word;
  }
};

/// One `Scalar` stream for each game of a batch.
template <class Scalar>
class Streams {
 public:
  PLAYOUT_INLINE_IF_NATIVE void start(const Keys& keys, int purpose) {
    HWY_UNROLL(4)
    for (int quarter = 0; quarter < 4; ++quarter) {
      const Unzipped<Words> first = keys.word(quarter, 2 * purpose + 1);
      const Unzipped<Words> second = keys.word(quarter, 2 * purpose + 2);
      generators_[quarter] = {first.low, first.high, second.low, second.high};
    }
    draws_left_ = 0;
  }

  HWY_INLINE Bytes below(Bytes bounds) {
    if (draws_left_ == 0) {
      even_ = unzip(kHalves, generators_[0].next(), generators_[2].next());
      odd_ = unzip(kHalves, generators_[1].next(), generators_[3].next());
      draws_left_ = Scalar::kDrawsPerWord;
    }
    --draws_left_;
    const Halves pairs = hn::BitCast(kHalves, bounds);
    const Halves even = multiply(even_, pairs & hn::Set(kHalves, 0xFF));
    const Halves odd = multiply(odd_, hn::ShiftRight<8>(pairs));
    return hn::BitCast(kBytes, even | hn::ShiftLeft<8>(odd));
  }

 private:
  /// Long multiplication in 16-bit digits: returns the whole part, and leaves the fraction.
  HWY_INLINE static Halves multiply(Unzipped<Halves>& fraction, Halves bound) {
    const Halves whole = hn::MulHigh(fraction.high, bound);
    const Halves upper = fraction.high * bound;
    const Halves lower = hn::MulHigh(fraction.low, bound);
    fraction = {fraction.low * bound, upper + lower};
    // `lower` is small, so the sum carried exactly if it lost the top bit of `upper`.
    return whole + hn::ShiftRight<15>(hn::AndNot(fraction.high, upper));
  }

  std::array<Generators, 4> generators_;
  Unzipped<Halves> even_;
  Unzipped<Halves> odd_;
  int draws_left_ = 0;
};

}  // namespace playout::sevens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
