#pragma once

#include <thread>

#include "experiments/driver/checkpoint.hpp"
#include "experiments/run/context.hpp"

namespace playout {

/// Saves the `checkpoint`, if there is one, at intervals and when the run is cancelled. It has a
/// thread of its own, so that no slow chunk or set-up is in the way.
std::jthread start_autosave(Checkpoint* checkpoint, const Context& context);

}  // namespace playout
