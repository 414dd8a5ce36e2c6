#pragma once

#include <functional>
#include <string>

#include "experiments/driver/cluster/link.hpp"
#include "experiments/driver/driver.hpp"

namespace playout {

/// Runs a job from the description that rank 0 sent. The driver ends the job early, by an
/// exception, once rank 0 needs no more of it.
using JobRunner = std::function<void(const std::string& description, Driver&)>;

/// The main loop of every rank but 0. It does chunks until it is told to quit, and sends every
/// error to rank 0. If a job is then slow to stop, or if rank 0 is lost, it calls `end_process`
/// with an exit status. If that call returns, it waits for the job.
void follow(std::unique_ptr<Link> link, const std::string& command,
            const Cancellation& cancellation, const JobRunner& run_job,
            const std::function<void(int status)>& end_process);

}  // namespace playout
