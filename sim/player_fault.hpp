#pragma once

#include <cstdint>
#include <exception>
#include <string>
#include <vector>

namespace playout {

/// Thrown by a player that can't go on. A player doesn't know which game it is in, since that would
/// give the deal away, so the engine adds that to the fault before it passes the fault on.
class PlayerFault : public std::exception {
 public:
  /// `strategies` has the name of each seat's strategy.
  virtual void locate(std::uint64_t seed, std::uint64_t game,
                      const std::vector<std::string>& strategies) = 0;
  /// Called instead of `locate` if the fault comes only when many games are played at once.
  virtual void blame_batch() {}
};

}  // namespace playout
