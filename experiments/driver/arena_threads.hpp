#pragma once

#include <functional>

namespace playout {

/// Calls `job` in a oneTBB arena made of the calling thread and `threads - 1` new threads. Throws
/// MachineError, before the job begins, if a thread can't start. oneTBB's own workers are not used,
/// because oneTBB aborts the process in that case.
void run_in_arena(int threads, const std::function<void()>& job);

}  // namespace playout
