#pragma once

#include <functional>

namespace playout {

/// Calls `job` in an arena of oneTBB that has the calling thread and `threads - 1` new ones. They
/// are not oneTBB's own workers, because it aborts the process when one of those can't start.
/// Throws MachineError in that case, before the job has begun.
void run_in_arena(int threads, const std::function<void()>& job);

}  // namespace playout
