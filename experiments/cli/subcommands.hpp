// The commands that are not studies. The command line and the help both read this one list, and
// bash completion reads the help.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "experiments/cli/invocation.hpp"
#include "experiments/cli/syntax.hpp"

namespace playout {

struct Subcommand {
  /// Its name is a verb, such as `run`, or a game and a verb, such as `sevens play`.
  CommandSyntax syntax;
  /// Takes the flags that were typed.
  std::function<void(std::vector<Entry>, const Invocation&)> run;
  RankUse rank_use = RankUse::kFirstAlone;

  std::string verb() const { return syntax.name.substr(syntax.name.find(' ') + 1); }
};

/// Those of a game, or with "" those that belong to no game.
std::vector<Subcommand> subcommands_of(std::string_view game);
/// Null if there is none of that name.
const Subcommand* find_subcommand(std::string_view name);

/// `options`, followed by the flags that say how to run studies, which no config holds.
std::vector<Option> with_run_flags(std::vector<Option> options);
/// Takes those flags out of `entries`. Returns the output's, and puts the rest in `request`.
OutputOptions take_run_flags(std::vector<Entry>& entries, Request& request);

}  // namespace playout
