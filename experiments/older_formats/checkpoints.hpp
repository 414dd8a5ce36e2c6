// Checkpoints of formats 1 and 2 are converted once, as they are opened. Nothing outside this
// folder knows how they differ from the current format.
#pragma once

#include "experiments/run/study.hpp"

namespace playout {

CheckpointConverter older_checkpoints();

}  // namespace playout
