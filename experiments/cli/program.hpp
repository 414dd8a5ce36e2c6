#pragma once

#include <string>
#include <vector>

namespace playout {

/// Sets the process up, runs the command, and returns the exit status: 0 for success, 2 for bad
/// input, 1 for any other failure, and 130 if it was interrupted.
int run_program(std::vector<std::string> words);

}  // namespace playout
