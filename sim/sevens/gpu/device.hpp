#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/sevens/gpu/job.hpp"

namespace playout::sevens::gpu {

/// Plays one job after another, for one host thread. Returns the job's sums, which last until its
/// next call.
using Device = std::function<std::span<const std::uint64_t>(const Job&)>;

/// Why the GPU of the process with this `local_rank` can't be used, if that is so. The processes of
/// one machine take the GPUs that CUDA shows them in turn. Nothing touches CUDA before this call.
std::optional<std::string> obstacle(int local_rank);

/// That GPU, holding copies of `rankings`: the contestants' and then the opponents'. Every failure
/// of CUDA, then or later, throws MachineError, except a failure to free memory.
Device open_device(int local_rank, const std::vector<const Ranking*>& rankings);

}  // namespace playout::sevens::gpu
