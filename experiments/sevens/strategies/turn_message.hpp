// What a bot is sent when it is to move.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "sim/sevens/view.hpp"

namespace playout {

struct Turn {
  const sevens::View& view;
  /// How much of the history the bot had at its last turn of this game.
  std::size_t turns_told = 0;
  /// Sent with the bot's first turn of a game, so that the bot is not woken for it alone.
  std::optional<std::uint32_t> seed;
  /// Whether the bot may keep its reply back, to send with the next. Only for a packed turn.
  bool is_deferred = false;
};

/// The JSON lines of the bot protocol.
void append_json_turn(std::string& message, const Turn& turn);

/// One line for playout_pgs.py, which reads it much faster than JSON. That file is part of the
/// program, so the two may change together.
void append_packed_turn(std::string& message, const Turn& turn);

/// Asks for the replies that have been kept back.
inline constexpr char kPackedFlush = '\n';

}  // namespace playout
