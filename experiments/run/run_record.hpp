#pragma once

#include <string>

#include "experiments/run/plan.hpp"

namespace playout {

/// The text of run.toml: a config with every option resolved, which repeats the run. The sizes of
/// the jobs are comments.
std::string run_record(const Plan& plan, bool with_sizes = false);

}  // namespace playout
