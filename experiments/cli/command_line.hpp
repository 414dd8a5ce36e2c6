#pragma once

#include <string>
#include <vector>

namespace playout {

/// Does what the words after the program's name ask, and returns the exit status: 0 done, 2 bad
/// input, 1 any other failure, 130 interrupted.
int run_command_line(std::vector<std::string> words);

}  // namespace playout
