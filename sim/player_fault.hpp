#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <vector>

namespace playout {

/// Thrown by a player that can't continue. A player isn't told the game's number, because that
/// would reveal the deal. So the engine catches the fault, calls `locate`, and throws it again.
class PlayerFault : public std::exception {
 public:
  /// `strategies` has the name of each seat's strategy.
  virtual void locate(std::uint64_t seed, std::uint64_t game,
                      const std::vector<std::string>& strategies) = 0;
  /// Called instead of `locate` if the fault happens only when many games are played at once.
  virtual void blame_batch() {}
};

}  // namespace playout
