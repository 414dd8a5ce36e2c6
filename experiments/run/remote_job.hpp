// A job on its way from rank 0 of an MPI job to the other ranks.
#pragma once

#include <string>

#include "experiments/run/plan.hpp"

namespace playout {

/// All that another rank needs to run the job, or "" if it reads what only this process can.
std::string describe_job(const Study& study, std::size_t index, Environment& environment);

/// Runs such a job for its chunks alone, since its results are rank 0's to show. Throws InputError
/// if its inputs are not those of rank 0. `threads` is as in a Context.
void run_described_job(const std::string& description, const Catalog& catalog, int threads,
                       Driver& driver);

}  // namespace playout
