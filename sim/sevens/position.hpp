// What a position strategy sees: the state of play without its history, and no hidden card.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "sim/include/playout/boundary.hpp"
#include "sim/sevens/view.hpp"

namespace playout::sevens {

using boundary::Positions;
static_assert(boundary::kSeats == kMostPlayers);

/// Follows one seat's passes, to work out `Position::lacks`.
class PassEvidence {
 public:
  void add(CardSet open, Rules rules) {
    // Under a limit, any pass but the last may be by choice.
    if (rules.has_pass_limit()) return;
    const int free_passes = rules.free_passes;
    open_at_pass_[oldest_] = open;
    oldest_ = oldest_ == free_passes ? 0 : oldest_ + 1;
    // A card stays open until it is laid, so it was open at every pass between these two.
    lacks_ |= open & open_at_pass_[oldest_];
  }

  CardSet lacks() const { return lacks_; }

 private:
  /// A ring of the latest passes, one more than are free.
  Array<CardSet, kMostFreePasses + 1> open_at_pass_;
  int oldest_ = 0;
  CardSet lacks_;
};

/// One game of a `Positions`.
struct Position {
  Rules rules;
  int seat = 0;
  CardSet hand;
  CardSet table;
  CardSet playable;
  bool may_pass = false;
  int free_passes_left = 0;
  /// 64 random bits, fixed by the seed, the game and the number of the turn.
  std::uint64_t luck = 0;

  Array<int, kMostPlayers> hand_sizes;
  /// All the turns on which each seat has passed, forced or not.
  Array<int, kMostPlayers> passes;
  /// The cards that each seat's passes prove it not to hold, even if they have been laid since.
  /// Nobody is told which passes were free, so these are the cards that were open at more of its
  /// passes than the rules give free ones.
  Array<CardSet, kMostPlayers> lacks;
};

Position position_at(const Positions& positions, std::size_t game);

Rules rules_of(const Positions& positions);

inline Move move_from(std::uint8_t byte) {
  return byte == boundary::kPass ? Move() : Card::at(byte);
}

/// The arrays that Positions point to.
struct PositionColumns {
  explicit PositionColumns(std::size_t size)
      : games(size + 8),
        hand(size),
        table(size),
        playable(size),
        seed(size),
        moves(size),
        lacks(kMostPlayers * size),
        hand_sizes(kMostPlayers * size),
        passes(kMostPlayers * size),
        passes_left(kMostPlayers * size) {}

  /// Points to these arrays, and lists no games yet.
  Positions positions(Rules rules, int seat);

  /// With room to spare, for vector code that writes 8 entries at a time.
  std::vector<std::uint16_t> games;
  std::vector<std::uint64_t> hand;
  std::vector<std::uint64_t> table;
  std::vector<std::uint64_t> playable;
  std::vector<std::uint32_t> seed;
  std::vector<std::uint8_t> moves;
  /// These have a row for each seat.
  std::vector<std::uint64_t> lacks;
  std::vector<std::uint8_t> hand_sizes;
  std::vector<std::uint8_t> passes;
  std::vector<std::uint8_t> passes_left;
};

/// The seed of `Position::luck` in the game with this `game_key`.
inline std::uint32_t position_seed(std::uint64_t key) {
  return SplitMix64::word(key, 2 * kPositionPurpose + 1) >> 32;
}

/// A position strategy. It keeps no memory, so many threads may ask it at once.
struct Chooser {
  /// For a function in this process. A larger batch would not fit the cache.
  static constexpr std::size_t kSmallBatch = 256;
  static constexpr std::size_t kLargestBatch = 2048;

  /// Fills in the moves.
  std::function<void(const Positions&)> choose;
  /// How many games to ask about at once: kSmallBatch or kLargestBatch.
  std::size_t batch = kSmallBatch;
  /// Optional. Throws the error for an illegal move, in place of std::logic_error.
  std::function<void(const std::string& reason, int seat)> refuse;

  /// Chooses, and checks the moves.
  void ask(const Positions& positions) const;
  /// The same for one view, which must leave a choice.
  Move ask(const View& view, std::uint32_t seed) const;
};

/// Why a seat may not make `move`, as words to follow the seat's name. Empty for a legal move.
std::string illegality_of(Move move, CardSet hand, CardSet playable, bool may_pass);

}  // namespace playout::sevens
