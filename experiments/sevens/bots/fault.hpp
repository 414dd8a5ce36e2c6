#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sim/sevens/strategy.hpp"

namespace playout {

/// Checkpoints hold these numbers, so a new kind goes last.
enum class FaultKind { kIllegal, kLoad, kError, kExit, kTimeout, kTotalTime, kMemory, kProtocol };

/// One word for a table: `illegal`, `load`, `error`.
std::string_view to_string(FaultKind kind);

struct Fault {
  FaultKind kind = FaultKind::kError;
  /// One line that follows the bot's name: "exited with status 3". It holds nothing printed.
  std::string reason;
  /// The last that the bot printed, which holds any traceback.
  std::string last_output;
  /// What a function in this process threw, for a front end that can pass it on.
  std::exception_ptr cause;
};

/// A fault on its way out of a game. Its message has the bot's last output and, once an engine has
/// located it, the command that replays the game.
class BotFault : public sevens::PlayerFault {
 public:
  /// `flags` are those of BotOptions.
  BotFault(Fault fault, std::string label, int seat, std::string flags);

  void locate(sevens::Rules rules, std::uint64_t seed, std::uint64_t game,
              const sevens::Lineup& lineup) override;
  void blame_batch() override;
  /// Drops the command, for a game that none could play again.
  void forget_game() {
    game_.reset();
    message_ = describe();
  }
  const char* what() const noexcept override { return message_.c_str(); }

  const Fault& fault() const { return fault_; }
  int seat() const { return seat_; }
  /// "game 17, seat 2: mine.py", as far as that is known.
  std::string where() const;

 private:
  std::string describe() const;

  Fault fault_;
  std::string label_;
  int seat_;
  std::optional<std::uint64_t> game_;
  std::string flags_;
  std::string message_;
};

/// The command that shows one game. Every strategy in `lineup` must have its name.
std::string replay_command(sevens::Rules rules, std::uint64_t seed, std::uint64_t game,
                           const sevens::Lineup& lineup);

/// What a bot printed, each line after `margin`, with nothing left that could steer a terminal.
std::string indented(std::string_view printed, std::string_view margin);

}  // namespace playout
