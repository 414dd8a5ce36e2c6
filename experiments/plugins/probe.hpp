// Records how a strategy that runs inside this process plays, so that a resumed run can notice a
// change.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include <unistd.h>

#include "base/cancellation.hpp"

namespace playout {

/// Plays the game with this number, always with the same random draws, and returns a checksum of
/// its moves.
using ProbeGame = std::function<std::uint64_t(std::uint64_t number)>;

/// Returns the bytes of an Observation: one byte for each game, up to 500 games or a time limit.
/// The games are played in a forked process that has none of this process's open files. So they
/// change nothing here, even if the strategy keeps state, crashes or hangs. `start` is called in
/// the forked process. Returns "" if a game has other moves when it is played again, since moves
/// can't identify such a strategy.
std::string probe(const std::function<ProbeGame()>& start, const Cancellation& cancellation,
                  const std::function<pid_t()>& fork_process = fork);

}  // namespace playout
