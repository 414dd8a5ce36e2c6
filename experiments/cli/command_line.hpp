#pragma once

#include "experiments/cli/execute.hpp"

namespace playout {

/// Runs the command that the words name.
void dispatch(const Invocation& invocation);

}  // namespace playout
