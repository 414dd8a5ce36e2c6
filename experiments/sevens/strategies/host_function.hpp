#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "experiments/sevens/bots/bot_player.hpp"
#include "experiments/sevens/strategies/parameters.hpp"

namespace playout {

/// A strategy that lives in the program that called the run, as a notebook's function does. The
/// front end lends it, as a `HostFunction*`, under a name that starts with `function:`.
class HostFunction {
 public:
  struct Use {
    sevens::Rules rules;
    ParameterValues values;
    /// For its faults, as in a BotFault.
    std::string label;
    std::string flags;
    /// As for `read_moves`.
    std::function<void()> on_stray_chance;
    BotObserver observer;
  };

  virtual ~HostFunction() = default;

  /// Of its code and of all that it refers to, in a run that has a use for one.
  virtual std::optional<std::uint64_t> checksum() const = 0;
  virtual ParameterList parameters() const = 0;
  /// Whether it is asked one turn at a time, as a bot is.
  virtual bool plays_turns() const = 0;
  virtual sevens::Strategy make(const Use& use) = 0;
};

}  // namespace playout
