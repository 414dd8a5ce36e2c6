#pragma once

#include <string>
#include <vector>

#include "experiments/run/study.hpp"

namespace playout {

/// The commands of `game`, or with "" all of them.
std::string commands_help(const Catalog& catalog, const std::string& game);

struct CommandSyntax {
  std::string name;
  std::string summary;
  std::string example;
  std::vector<Option> options;
  std::vector<std::string> tables;
};

std::string command_help(const CommandSyntax& command);

}  // namespace playout
