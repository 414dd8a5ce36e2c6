// What a command takes on the command line: flags.cpp reads it, and help.cpp describes it.
#pragma once

#include <string>
#include <vector>

#include "experiments/run/study.hpp"

namespace playout {

struct CommandSyntax {
  std::string name;
  std::string summary;
  std::string example;
  std::vector<Option> options;
  std::vector<std::string> tables;
};

/// The option's own flag first, and then its aliases.
std::vector<std::string> flags_of(const Option& option);

/// An entry for each of the `options` that the words name, with its values still unchecked text.
/// Throws InputError for any other word; a flag is never guessed from its first letters.
std::vector<Entry> parse_flags(const std::vector<std::string>& words,
                               const std::vector<Option>& options);

std::string command_help(const CommandSyntax& command);

/// The help that lists the commands of `game`, or every command if `game` is "".
std::string commands_help(const Catalog& catalog, const std::string& game);

}  // namespace playout
