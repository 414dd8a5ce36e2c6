// From what a user types wherever a strategy is named, to the strategy.
#pragma once

#include <string>
#include <vector>

#include "experiments/config/option.hpp"
#include "sim/sevens/strategy.hpp"

namespace playout {

/// Strategies between commas.
Type strategy_list_type();

/// One strategy for every other seat, or one for each, joined by `+`.
Type opponents_type();

/// The names in a value of `opponents_type()`.
std::vector<std::string> opponent_names(const std::string& opponents);

/// `name` is in the standard spelling that those types give.
sevens::Strategy make_strategy(const std::string& name, sevens::Rules rules);

}  // namespace playout
