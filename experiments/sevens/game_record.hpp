#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/sevens/engine.hpp"

namespace playout {

/// How one game ended for one seat. Checkpoints store the result of `packed`.
struct GameRecord {
  /// The value of `winner` if a fault ended the game.
  static constexpr std::uint8_t kNobody = 0xFF;

  std::uint8_t winner;
  std::uint8_t cards_left;
  std::uint8_t passes;
  std::uint16_t pips_left;

  /// If the objective is wins, 1 for a win and 0 for a loss. Otherwise, the cards or pips left.
  unsigned objective(sevens::Rules rules) const {
    if (rules.objective == sevens::Objective::kWins) return cards_left == 0 ? 1 : 0;
    return rules.objective == sevens::Objective::kPipsLeft ? pips_left : cards_left;
  }

  std::uint64_t packed() const {
    return winner | cards_left << 8 | passes << 16 | std::uint64_t{pips_left} << 24;
  }
  static GameRecord unpack(std::uint64_t record) {
    return {static_cast<std::uint8_t>(record), static_cast<std::uint8_t>(record >> 8),
            static_cast<std::uint8_t>(record >> 16), static_cast<std::uint16_t>(record >> 24)};
  }
};

/// `outcomes.seats_with_pips` must include the seat.
inline GameRecord record_of(const sevens::Outcomes& outcomes, std::size_t game, int seat) {
  return {static_cast<std::uint8_t>(outcomes.winner(game)), outcomes.cards_left[seat][game],
          outcomes.passes[seat][game], outcomes.pips_left[seat][game]};
}

inline GameRecord record_of(const sevens::Game& game, int seat) {
  return {static_cast<std::uint8_t>(game.seat()), static_cast<std::uint8_t>(game.hand(seat).size()),
          static_cast<std::uint8_t>(game.passes(seat)),
          static_cast<std::uint16_t>(pips_of(game.hand(seat)))};
}

/// A game's moves as checkpoints store them: one byte for each move, starting at the lowest byte of
/// the first word.
struct PackedMoves {
  static constexpr std::uint64_t kPass = 0xFF;

  static void pack(std::span<const sevens::Move> moves, std::vector<std::uint64_t>& words) {
    words.assign((moves.size() + 7) / 8, 0);
    for (std::size_t turn = 0; turn < moves.size(); ++turn) {
      const sevens::Move move = moves[turn];
      words[turn / 8] |= (move ? move->index() : kPass) << 8 * (turn % 8);
    }
  }

  static sevens::Move at(std::span<const std::uint64_t> words, std::size_t turn) {
    const std::uint64_t byte = words[turn / 8] >> 8 * (turn % 8) & 0xFF;
    if (byte == kPass) return {};
    return sevens::CardSet(std::uint64_t{1} << byte).first();
  }
};

}  // namespace playout
