#pragma once

#include "sim/sevens/gpu/job.hpp"

namespace playout::sevens::gpu {

/// Queues the job on the calling thread's CUDA stream. `stints` and the rankings are on the device.
void launch(const Job& job, Stint* stints);

}  // namespace playout::sevens::gpu
