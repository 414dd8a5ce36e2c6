// How rank 0 of an MPI run sends a job to the other ranks.
#pragma once

#include <string>

#include "experiments/run/plan.hpp"

namespace playout {

/// Encodes all that another rank needs to run the job. Returns "" if the job reads a pipe or
/// standard input, which other ranks can't read.
std::string describe_job(const Study& study, std::size_t index, Environment& environment);

/// Runs a job only to compute chunks for rank 0, which shows the results. Throws InputError if the
/// inputs differ from rank 0's. `threads` means the same as Context::threads.
void run_described_job(const std::string& description, const Catalog& catalog, int threads,
                       Driver& driver);

}  // namespace playout
