#pragma once

#include <string>

#include "experiments/run/plan.hpp"

namespace playout {

/// The text of run.toml: a config with every option resolved, which repeats the run. The sizes of
/// the jobs are comments.
std::string run_record(const Plan& plan, bool with_sizes = false);

/// `text` as a TOML string, on one line. Bytes that are not UTF-8 are escaped, and come back only
/// from a run.toml.
std::string toml_string(const std::string& text);

}  // namespace playout
