#pragma once

#include <string>

#include "experiments/studies/plan.hpp"

namespace playout {

/// The text of run.toml: a config with every option resolved, which repeats the run.
std::string run_record(const Plan& plan);

/// The same, with what each study would do as comments.
std::string dry_run_record(const Plan& plan);

}  // namespace playout
