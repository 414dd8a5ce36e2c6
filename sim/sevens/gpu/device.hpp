#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/sevens/gpu/job.hpp"

namespace playout::sevens::gpu {

/// Plays jobs on a GPU, for one host thread. Each call returns the job's sums, which stay valid
/// until the next call.
using Device = std::function<std::span<const std::uint64_t>(const Job&)>;

/// Returns the reason why this process can't use its GPU, or nothing if it can. The processes on
/// one machine take the visible GPUs in turn, by `local_rank`. Nothing calls CUDA before this
/// function does.
std::optional<std::string> obstacle(int local_rank);

/// Opens this process's GPU, and copies `rankings` to it: first the contestants', then the
/// opponents'. Any CUDA failure, now or later, throws MachineError, except a failure to free
/// memory.
Device open_device(int local_rank, const std::vector<const Ranking*>& rankings);

}  // namespace playout::sevens::gpu
