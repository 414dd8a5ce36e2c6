// The dialogue with a person who plays one match.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "experiments/play/match.hpp"

namespace playout {

/// The front end's side of the dialogue. Any member may throw Interrupted.
class Terminal {
 public:
  virtual ~Terminal() = default;

  virtual void write(std::string_view text) = 0;
  /// Returns the line that is typed after the prompt, or nothing at the end of the input.
  virtual std::optional<std::string> ask(std::string_view prompt) = 0;
  /// Gives a person the time to read what was written.
  virtual void pause() = 0;
};

/// Returns when the game is over, the person quits, or the input ends.
void play_match(Match& match, Terminal& terminal);

}  // namespace playout
