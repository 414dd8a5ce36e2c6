#pragma once

#include "sim/sevens/gpu/threads.hpp"

namespace playout::sevens::gpu {

/// Queues both kernels on the calling thread's CUDA stream. `memory` must point to device memory.
void launch(const Job& job, const Memory& memory);

/// One of the kernels, for asking CUDA whether a device can run them.
const void* sample_kernel();

}  // namespace playout::sevens::gpu
