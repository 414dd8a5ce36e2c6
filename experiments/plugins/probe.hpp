// The check of a strategy's behaviour, for one that runs inside this process.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include <unistd.h>

#include "base/cancellation.hpp"

namespace playout {

/// Plays the game of this number, whose chance is fixed, and returns a checksum of its moves.
using ProbeGame = std::function<std::uint64_t(std::uint64_t number)>;

/// Returns the bytes of an Observation: one for each of up to 500 games, as far as time allows. The
/// games are played in a copy of this process that has none of its open files, so they change
/// nothing here, even if the strategy keeps a memory, crashes or hangs. `start` is called in that
/// copy. Returns "" if a game does not repeat, since such a strategy can't be told by its moves.
std::string probe(const std::function<ProbeGame()>& start, const Cancellation& cancellation,
                  const std::function<pid_t()>& fork_process = fork);

}  // namespace playout
