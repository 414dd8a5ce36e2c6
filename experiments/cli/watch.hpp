#pragma once

#include <chrono>
#include <string>
#include <thread>

#include "experiments/driver/checkpoint.hpp"

namespace playout {

/// PLAYOUT_CHECKPOINT_SECONDS, or else a few seconds. Throws InputError.
std::chrono::duration<double> time_between_saves();

/// Looks after a run from a thread of its own, so that no slow chunk or set-up is in the way. It
/// saves the `checkpoint`, if there is one, at intervals and at an interrupt. If the run then fails
/// to stop promptly, it ends the process with `last_words`.
std::jthread start_watch(Checkpoint* checkpoint, std::chrono::duration<double> between_saves,
                         std::string last_words);

}  // namespace playout
