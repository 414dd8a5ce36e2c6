// The options with which any game's `replay` names one game of a run, and who played in it.
#pragma once

#include "experiments/compare/roster.hpp"

namespace playout {

std::vector<Option> replay_options(const NameReader& names);

/// The option `seat` if it is given. Otherwise the option named `contestant`, among the opponents.
std::vector<StrategyName> names_by_seat(const Settings& settings, const Roster& roster,
                                        std::string_view contestant);

/// Throws InputError unless all those strategies can be made.
void check_replay(const Settings& settings, const Roster& roster);

}  // namespace playout
