// Talks to the process that runs a Python game. That process runs playout_game.py.
#pragma once

#include <fstream>
#include <set>

#include "base/json.hpp"
#include "experiments/game/rulebook.hpp"
#include "experiments/plugins/python.hpp"

namespace playout {

/// The Python files of this folder.
EmbeddedFiles game_modules();

/// The process starts at the first request, and again after a fault has ended it.
class GameWorker {
 public:
  GameWorker(UserCode game, const std::string& python, Cancellation cancellation);

  /// Makes the process load the code, unless it already has. Throws GameFault.
  void load(const UserCode& code);
  /// `seconds` is the time limit for each call of the user's code. A fault is thrown as GameFault.
  /// But a fault with the key "of" or "seat" is returned as the reply, because only the caller can
  /// write its message.
  Json ask(Json request, double seconds);
  /// Adds the number of the current game to the fault, and the last part of what Python printed.
  GameFault located(GameFault fault);
  /// The last part of what Python printed during the latest request.
  const std::string& printed() const { return received_.errors; }

 private:
  Json next_reply(double seconds);
  GameFault stop_with_fault(const std::string& what);

  UserCode game_;
  Command command_;
  Cancellation cancellation_;
  std::optional<Child> child_;
  Streams received_;
  std::set<std::string> loaded_;
  /// Holds the number of the game that the process is playing.
  std::ifstream game_file_;
};

}  // namespace playout
