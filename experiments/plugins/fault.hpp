// What went wrong in a user's strategy, and the command that shows it again.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/player_fault.hpp"

namespace playout {

/// Checkpoints hold these numbers, so a new kind goes last.
enum class FaultKind { kIllegal, kLoad, kError, kExit, kTimeout, kTotalTime, kMemory, kProtocol };

/// The fault's name in tables, such as `illegal` or `load`.
std::string_view to_string(FaultKind kind);

struct Fault {
  FaultKind kind = FaultKind::kError;
  /// One line that follows the strategy's name: "exited with status 3".
  std::string reason;
  /// The end of what the strategy printed, which holds any traceback.
  std::string last_output;
  /// What a function in this process threw, for a front end that can pass it on.
  std::exception_ptr cause;
};

/// Writes the commands that replay the games of one study.
struct ReplayCommand {
  /// The words between `playout` and `replay`, such as "sevens".
  std::string game;
  /// The flags for the rules and limits that differ from their defaults, each after a space.
  std::string flags;

  /// `strategies` has the name of each seat's strategy.
  std::string of(std::uint64_t seed, std::uint64_t number,
                 const std::vector<std::string>& strategies) const;
};

/// The exception for a Fault. Its message has the strategy's last output and, once an engine has
/// said which game it was, the command that replays the game.
class BotFault : public PlayerFault {
 public:
  BotFault(Fault fault, std::string label, int seat, ReplayCommand replay);

  void locate(std::uint64_t seed, std::uint64_t game,
              const std::vector<std::string>& strategies) override;
  void blame_batch() override;
  /// Removes the replay command from the message, for a game that can't be played again.
  void forget_game() {
    game_.reset();
    message_ = describe();
  }
  const char* what() const noexcept override { return message_.c_str(); }

  const Fault& fault() const { return fault_; }
  int seat() const { return seat_; }
  /// For example, "game 17, seat 2: mine.py". The game is left out if it is not known.
  std::string where() const;

 private:
  std::string describe() const;

  Fault fault_;
  std::string label_;
  int seat_;
  std::optional<std::uint64_t> game_;
  ReplayCommand replay_;
  std::string message_;
};

/// Puts `margin` before each line of a program's output, and makes terminal control codes harmless.
std::string indented(std::string_view printed, std::string_view margin);

}  // namespace playout
