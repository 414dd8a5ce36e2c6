// sim/stream.hpp for a vector of games, draw for draw. Highway compiles this once for each target.
#if defined(PLAYOUT_VECTOR_STREAMS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PLAYOUT_VECTOR_STREAMS_INL
#undef PLAYOUT_VECTOR_STREAMS_INL
#else
#define PLAYOUT_VECTOR_STREAMS_INL
#endif

#include <algorithm>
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
///
/// A struct of vectors that lives on the heap needs `alignas`. Without it, g++ gives the allocator
/// the alignment of baseline x86-64, which is too small.
constexpr std::size_t kBatch = hn::MaxLanes(kBytes);

HWY_INLINE Bytes every_game(int byte) { return hn::Set(kBytes, static_cast<std::uint8_t>(byte)); }

/// `if_set` where the top bit of `test` is on, and `if_clear` elsewhere.
HWY_INLINE Bytes by_top_bit(Bytes test, Bytes if_set, Bytes if_clear) {
  constexpr hn::ScalableTag<std::int8_t> kSigned;
  return hn::BitCast(
      kBytes, hn::IfNegativeThenElse(hn::BitCast(kSigned, test), hn::BitCast(kSigned, if_set),
                                     hn::BitCast(kSigned, if_clear)));
}

/// Cheaper than a shift of each byte, where the bits that cross into a neighbour do no harm.
template <int kBits>
HWY_INLINE Bytes shift_pairs_left(Bytes bytes) {
  return hn::BitCast(kBytes, hn::ShiftLeft<kBits>(hn::BitCast(kHalves, bytes)));
}
template <int kBits>
HWY_INLINE Bytes shift_pairs_right(Bytes bytes) {
  return hn::BitCast(kBytes, hn::ShiftRight<kBits>(hn::BitCast(kHalves, bytes)));
}

/// `table[index]`, for indices below 16.
HWY_INLINE Bytes look_up(const std::uint8_t* table, Bytes index) {
  return hn::TableLookupBytes(hn::LoadDup128(kBytes, table), index);
}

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

HWY_INLINE Longs times(Longs bits, std::uint64_t factor) {
#if HWY_TARGET == HWY_AVX2
  // AVX2 has no 64-bit multiplication. This takes fewer instructions than Highway's.
  const Words words = hn::BitCast(kWords, bits);
  const auto factors = [](std::uint64_t two)
                           HWY_ATTR { return hn::BitCast(kWords, hn::Set(kLongs, two)); };
  return hn::MulEven(words, factors(factor)) +
         hn::ShiftLeft<32>(hn::MulEven(words, factors(factor >> 32))) +
         hn::BitCast(kLongs, words * factors(factor << 32));
#else
  return hn::Mul(bits, hn::Set(kLongs, factor));
#endif
}

HWY_INLINE Longs mix(Longs bits) {
  bits = times(bits ^ hn::ShiftRight<30>(bits), SplitMix64::kFirstFactor);
  bits = times(bits ^ hn::ShiftRight<27>(bits), SplitMix64::kSecondFactor);
  return bits ^ hn::ShiftRight<31>(bits);
}

/// The `game_key` of each game in a batch.
struct Keys {
  std::array<Longs, 8> parts;

  Keys() = default;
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

  HWY_INLINE Words word() const { return hn::RotateRight<32 - 7>(a + d) + a; }

  HWY_INLINE void step() {
    const Words b_d = b ^ d;
    const Words new_c = hn::Xor3(a, c, hn::ShiftLeft<9>(b));
    b = hn::Xor3(a, b, c);
    a = a ^ b_d;
    c = new_c;
    d = hn::RotateRight<32 - 11>(b_d);
  }
};

/// A 32-bit fraction for every second game of a batch, in two 16-bit digits.
struct Fractions {
  Halves low;
  Halves high;

  /// `Stream::below`, by long multiplication: returns the whole part, and puts the fraction in
  /// `rest`.
  HWY_INLINE Halves draw_below(Halves bound, Fractions& rest) const {
    const Halves whole = hn::MulHigh(high, bound);
    const Halves upper = high * bound;
    const Halves sum = upper + hn::MulHigh(low, bound);
    rest.low = low * bound;
    rest.high = sum;
    // What was added is small, so the sum carried exactly if it lost the top bit of `upper`.
    return whole + hn::ShiftRight<15>(hn::AndNot(sum, upper));
  }
};

/// The streams of every second game of a batch. A whole batch would not fit the registers.
class HalfOfStreams {
 public:
  /// `parity` is 0 for the even games and 1 for the odd ones.
  PLAYOUT_INLINE_IF_NATIVE void start(const Keys& keys, int purpose, int parity) {
    HWY_UNROLL(2)
    for (int i = 0; i < 2; ++i) {
      const Unzipped<Words> first = keys.word(parity + 2 * i, 2 * purpose + 1);
      const Unzipped<Words> second = keys.word(parity + 2 * i, 2 * purpose + 2);
      generators_[i] = {first.low, first.high, second.low, second.high};
    }
  }

  HWY_INLINE Fractions word() const {
    const Unzipped<Halves> words = unzip(kHalves, generators_[0].word(), generators_[1].word());
    return {words.low, words.high};
  }

  HWY_INLINE void step() {
    for (Generators& generators : generators_) generators.step();
  }

 private:
  std::array<Generators, 2> generators_;
};

/// A random word for each game of a batch: the even games', and the odd ones'.
using BatchWord = std::array<Fractions, 2>;

/// Puts what is left of the `word` in `rest`, which may be the same.
HWY_INLINE Bytes draw_below(const BatchWord& word, Bytes bounds, BatchWord& rest) {
  const Halves pairs = hn::BitCast(kHalves, bounds);
  const Halves even = word[0].draw_below(pairs & hn::Set(kHalves, 0xFF), rest[0]);
  const Halves odd = word[1].draw_below(hn::ShiftRight<8>(pairs), rest[1]);
  return hn::BitCast(kBytes, even | hn::ShiftLeft<8>(odd));
}

/// The words of one stream in each game of a batch. They are made when first asked for, and kept
/// for the next lineup that plays the same games.
class KeptWords {
 public:
  /// `expected` words are made at once, which is quicker than one by one.
  HWY_INLINE void reset(int purpose, int expected) {
    purpose_ = purpose;
    expected_ = std::min(expected, kKept);
    first_ = end_ = 0;
  }

  /// Words are asked for in order, from 0.
  HWY_INLINE const BatchWord& word(const Keys& keys, int number) {
    if (HWY_UNLIKELY(number < first_ || number >= end_)) make_word(keys, number);
    return words_[number % kKept];
  }

 private:
  /// A longer game overwrites the first words, which are then made again for the next lineup.
  static constexpr int kKept = 16;

  HWY_NOINLINE void make_word(const Keys& keys, int number) {
    const int end = number == 0 ? expected_ : number + 1;
    for (int parity = 0; parity < 2; ++parity) {
      if (number == 0) {
        streams_[parity].start(keys, purpose_, parity);
        words_[0][parity] = streams_[parity].word();
      }
      HalfOfStreams streams = streams_[parity];
      for (unsigned i = std::max(number, 1); i < static_cast<unsigned>(end); ++i) {
        streams.step();
        words_[i % kKept][parity] = streams.word();
      }
      streams_[parity] = streams;
    }
    first_ = std::max(0, end - kKept);
    end_ = end;
  }

  std::array<BatchWord, kKept> words_;
  std::array<HalfOfStreams, 2> streams_;
  int purpose_ = 0;
  int expected_ = 0;
  /// The numbers of the words that are kept.
  int first_ = 0;
  int end_ = 0;
};

}  // namespace playout::sevens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
