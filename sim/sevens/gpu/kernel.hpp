#pragma once

#include "sim/sevens/gpu/job.hpp"

namespace playout::sevens::gpu {

/// Queues the job on the calling thread's CUDA stream. `blocks` and the rankings are on the device.
void launch(const Job& job, GameBlock* blocks);

}  // namespace playout::sevens::gpu
