#pragma once

#include "experiments/cli/execute.hpp"

namespace playout {

/// Goes by the words alone, since only rank 0 reads a config, or reports a mistake.
RankUse rank_use_of(const std::vector<std::string>& words);

/// Runs the command that the words name.
void dispatch(const Invocation& invocation);

}  // namespace playout
