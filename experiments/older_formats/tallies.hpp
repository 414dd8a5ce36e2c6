// Before format 3, a tally was one list of counts, which each study laid out in its own way.
#pragma once

#include "experiments/driver/checkpoint.hpp"
#include "experiments/run/study.hpp"

namespace playout {

/// Adds to the checkpoint, in the current format, all that it holds of one job of the study `kind`.
void convert_tallies(const std::string& kind, const std::string& job, const Settings& settings,
                     Environment& environment, Checkpoint& checkpoint);

}  // namespace playout
