#pragma once

#include <string>
#include <vector>

#include "experiments/config/option.hpp"

namespace playout {

/// The commands of `game`, or with "" all of them.
std::string commands_help(const std::string& game);

std::string command_help(const std::string& command, const std::string& summary,
                         const std::vector<Option>& options, const std::string& example,
                         const std::vector<std::string>& tables = {});

}  // namespace playout
