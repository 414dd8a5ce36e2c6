#pragma once

#include <string>

#include "experiments/run/plan.hpp"

namespace playout {

/// The text of run.toml: a config that gives every option's value, and so repeats the run.
/// `with_sizes` adds each job's size as a comment.
std::string run_record(const Plan& plan, bool with_sizes = false);

/// `text` as a TOML string, on one line. Bytes that are not UTF-8 are escaped. Those escapes are
/// undone only when a run.toml is read.
std::string toml_string(const std::string& text);

}  // namespace playout
