// Random streams. Each depends only on a seed, a game's number and a purpose, such as the deal or
// one seat. So a game is the same on any thread, in any vector lane and on any machine.
#pragma once

#include <cstdint>

#include "base/bits.hpp"

namespace playout {

/// SplitMix64 (Steele, Lea and Flood): word `n`, from 1, is `mix(state + n * kStep)`.
struct SplitMix64 {
  static constexpr std::uint64_t kStep = 0x9E37'79B9'7F4A'7C15;
  static constexpr std::uint64_t kFirstFactor = 0xBF58'476D'1CE4'E5B9;
  static constexpr std::uint64_t kSecondFactor = 0x94D0'49BB'1331'11EB;

  PLAYOUT_ANYWHERE static constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * kFirstFactor;
    bits = (bits ^ (bits >> 27)) * kSecondFactor;
    return bits ^ (bits >> 31);
  }

  PLAYOUT_ANYWHERE static constexpr std::uint64_t word(std::uint64_t state, std::uint64_t n) {
    return mix(state + n * kStep);
  }
};

/// xoshiro128++ (Blackman and Vigna).
struct Xoshiro128 {
  std::uint32_t a = 0;
  std::uint32_t b = 0;
  std::uint32_t c = 0;
  std::uint32_t d = 0;

  PLAYOUT_ANYWHERE constexpr std::uint32_t next() {
    const std::uint32_t word = rotate_left(a + d, 7) + a;
    *this = {a ^ b ^ d, a ^ b ^ c, a ^ c ^ (b << 9), rotate_left(b ^ d, 11)};
    return word;
  }
};

/// The key that seeds all of one game's streams. Under one seed, no two games have the same key.
PLAYOUT_ANYWHERE constexpr std::uint64_t game_key(std::uint64_t seed, std::uint64_t game) {
  return SplitMix64::word(SplitMix64::word(seed, 1), game);
}

/// Purpose `p` starts from words 2p + 1 and 2p + 2 of the game's SplitMix64 sequence. They differ,
/// so the state is never all zero.
PLAYOUT_ANYWHERE constexpr Xoshiro128 generator_for(std::uint64_t key, int purpose) {
  const std::uint64_t first = SplitMix64::word(key, 2 * purpose + 1);
  const std::uint64_t second = SplitMix64::word(key, 2 * purpose + 2);
  return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(first >> 32),
          static_cast<std::uint32_t>(second), static_cast<std::uint32_t>(second >> 32)};
}

/// Uniform draws below bounds of at most `kLargestBound`.
///
/// A 32-bit word is read as a fraction and multiplied by the bound. The product's whole part is a
/// draw, and the rest is the fraction for the next draw. The word is replaced before draws have
/// used 8 of its bits, so after any earlier draws each outcome's chance is within 2^-24 of exact.
template <int kLargestBound>
class Stream {
 public:
  static_assert(kLargestBound < 256);
  static constexpr int kDrawsPerWord = kLargestBound < 16 ? 3 : 2;

  Stream() = default;
  PLAYOUT_ANYWHERE constexpr Stream(std::uint64_t key, int purpose)
      : generator_(generator_for(key, purpose)) {}

  PLAYOUT_ANYWHERE constexpr int below(int bound) {
    if (draws_left_ == 0) {
      fraction_ = generator_.next();
      draws_left_ = kDrawsPerWord;
    }
    --draws_left_;
    const std::uint64_t product = std::uint64_t{fraction_} * static_cast<std::uint32_t>(bound);
    fraction_ = static_cast<std::uint32_t>(product);
    return static_cast<int>(product >> 32);
  }

  /// 64 new random bits, for example to seed a strategy's own generator.
  PLAYOUT_ANYWHERE constexpr std::uint64_t bits() {
    const std::uint64_t high = generator_.next();
    return high << 32 | generator_.next();
  }

 private:
  Xoshiro128 generator_;
  std::uint32_t fraction_ = 0;
  int draws_left_ = 0;
};

}  // namespace playout
