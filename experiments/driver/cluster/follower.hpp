#pragma once

#include <functional>
#include <string>

#include "experiments/driver/cluster/link.hpp"
#include "experiments/driver/driver.hpp"

namespace playout {

/// Runs the job that rank 0 gave this description of. The driver ends it early, by an exception,
/// once it is no longer needed.
using JobRunner = std::function<void(const std::string& description, Driver&)>;

/// The whole life of a rank other than 0: it does chunks until it is told to quit, and leaves every
/// error to rank 0. If a job is slow to stop then, or if rank 0 is lost, it calls `end_process`
/// with an exit status. If that call returns, it waits for the job.
void follow(std::unique_ptr<Link> link, const std::string& command,
            const Cancellation& cancellation, const JobRunner& run_job,
            const std::function<void(int status)>& end_process);

}  // namespace playout
