// What passes between playout and a compiled position strategy. It is plain data, so the two may
// come from different compilers and releases. Strategies use <playout/strategy.hpp>, never this.
//
// A release may add members at the end of Positions and Report. Any other change is a new version.
#pragma once

#include <cstddef>
#include <cstdint>

namespace playout::boundary {

inline constexpr std::uint32_t kVersion = 1;
inline constexpr int kSeats = 8;
/// A move is this, or the card's bit in a set: 16 times its suit, plus its value.
inline constexpr std::uint8_t kPass = 0xFF;

/// One turn of many games. Each array is indexed by the numbers in `games`.
struct Positions {
  std::int32_t players;
  /// The suit of the seven that must open, 4 for any, or 5 if all are laid.
  std::int32_t opening;
  std::int32_t free_passes;
  std::int32_t ace_high;
  std::int32_t seat;
  /// From 0.
  std::int32_t turn;

  /// The games in which the seat has a choice.
  const std::uint16_t* games;
  std::size_t count;

  const std::uint64_t* hand;
  const std::uint64_t* table;
  const std::uint64_t* playable;
  /// For `luck_of`. It has too few bits to reveal the run's seed or the deal.
  const std::uint32_t* seed;
  /// How often the seat may still pass by choice.
  const std::uint8_t* passes_left;

  /// These three have a row of `stride` entries for each of the kSeats.
  std::size_t stride;
  const std::uint8_t* hand_sizes;
  const std::uint8_t* passes;
  const std::uint64_t* lacks;

  /// For the strategy to fill in.
  std::uint8_t* moves;

  /// -1 for none.
  std::int32_t pass_limit;
  /// 0 for wins, 1 for cards and 2 for pips.
  std::int32_t objective;
};

/// SplitMix64 of the seed and the turn, so it is the same whichever earlier turns were asked.
inline std::uint64_t luck_of(std::uint32_t seed, std::int32_t turn) {
  std::uint64_t bits = ((std::uint64_t{seed} << 16) + turn + 1) * 0x9E37'79B9'7F4A'7C15;
  bits = (bits ^ (bits >> 30)) * 0xBF58'476D'1CE4'E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D0'49BB'1331'11EB;
  return bits ^ (bits >> 31);
}

/// How a strategy reports its parameters and errors, since no exception may leave its library.
struct Report {
  void* host;
  void (*parameter)(void* host, const char* name, double default_value);
  void (*error)(void* host, const char* message);
};

/// What the function `playout_strategy` of a shared library points to.
struct Module {
  std::uint32_t version;
  /// Makes the strategy, and reports each parameter that it has. Returns null after an error.
  void* (*create)(std::size_t count, const char* const* names, const double* values,
                  const Report* report);
  void (*destroy)(void* strategy);
  /// Called from many threads at once. Returns false after an error.
  bool (*choose)(const void* strategy, const Positions* positions, const Report* report);
};

}  // namespace playout::boundary
