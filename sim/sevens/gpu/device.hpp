#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/sevens/gpu/job.hpp"

namespace playout::sevens::gpu {

/// Plays one job after another, for one host thread. It fills in the job's `rankings` itself, and
/// the blocks last until its next call.
using Device = std::function<std::span<const GameBlock>(Job)>;

/// Why no GPU can be used, if that is so. Nothing touches CUDA before this is called.
std::optional<std::string> obstacle();

/// The first GPU that CUDA shows, holding copies of `rankings`. Every failure of CUDA, then or
/// later, throws std::runtime_error, except a failure to free memory.
Device open_device(const std::vector<const Ranking*>& rankings);

}  // namespace playout::sevens::gpu
