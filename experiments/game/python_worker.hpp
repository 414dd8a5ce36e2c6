// The process that runs a Python game. playout_game.py is the other side.
#pragma once

#include <fstream>
#include <set>

#include <nlohmann/json.hpp>

#include "experiments/game/rulebook.hpp"
#include "experiments/plugins/python.hpp"

namespace playout {

/// The Python files of this folder.
EmbeddedFiles game_modules();

/// The process starts at the first request, and again after a fault has ended it.
class GameWorker {
 public:
  GameWorker(UserCode game, const std::string& python, Cancellation cancellation);

  /// Has the process load the code, unless it has done so. Throws GameFault.
  void load(const UserCode& code);
  /// `seconds` is the limit for each call of the user's code. Throws GameFault, except that a reply
  /// is returned if it has "of" or "seat": the caller knows how to word those faults.
  nlohmann::json ask(nlohmann::json request, double seconds);
  /// Adds the number of the current game, and the end of what was printed.
  GameFault located(GameFault fault);
  /// The end of what was printed during the latest request.
  const std::string& printed() const { return heard_.errors; }

 private:
  nlohmann::json next_reply(double seconds);
  GameFault last_words(const std::string& what);

  UserCode game_;
  Command command_;
  Cancellation cancellation_;
  std::optional<Child> child_;
  Streams heard_;
  std::set<std::string> loaded_;
  /// Holds the number of the game that the process is playing.
  std::ifstream game_file_;
};

}  // namespace playout
