// What a bot says. docs/bots.md defines the protocol.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace playout {

inline constexpr std::uint64_t kProtocolVersion = 1;

struct Reply {
  enum class Kind {
    kGarbled,      ///< Not a reply at all.
    kReady,        ///< `{"protocol": 1}`
    kMove,         ///< `{"play": "7H"}`, or `{"play": null}` for a pass
    kNoMove,       ///< `{"illegal": "TEXT"}`, or a `play` that names no move
    kError,        ///< `{"error": "TEXT"}`
    kOutOfMemory,  ///< `{"error": "TEXT", "out_of_memory": true}`
  };

  Kind kind = Kind::kGarbled;
  /// For kReady: the bot's version of the protocol.
  std::uint64_t protocol = 0;
  /// For kMove: a move of the game, which may be illegal. It is empty for a pass.
  std::optional<int> move;
  /// For the last three kinds: UTF-8 with no control character, of at most kLongestText bytes.
  std::string text;

  static constexpr std::size_t kLongestText = 200;
};

/// Gives the number of the move that a text names, or throws InputError.
using MoveReader = std::function<int(const std::string&)>;

/// Reads one line. It never throws, whatever bytes the line holds.
Reply parse_reply(std::string_view line, const MoveReader& read_move);

}  // namespace playout
