// From what a user types wherever a strategy is named, to the strategy.
#pragma once

#include <string>
#include <vector>

#include "experiments/bots/bot_options.hpp"
#include "experiments/config/option.hpp"
#include "sim/sevens/strategy.hpp"

namespace playout {

/// One strategy.
Type strategy_type();

/// Strategies between commas.
Type strategy_list_type();

/// One strategy for every other seat, or one for each, joined by `+`.
Type opponents_type();

/// The names in a value of `opponents_type()`.
std::vector<std::string> opponent_names(const std::string& opponents);

// From here on, names are in the standard spelling that those types give, with paths in full.

bool names_bot(const std::string& name);

/// A value of `opponents_type()` as a table shows it: see `strategy_labels`.
std::string opponents_label(const std::string& opponents);

/// Any fault of a bot, an illegal move included, throws BotFault from the game.
sevens::Strategy make_strategy(const std::string& name, sevens::Rules rules,
                               const BotOptions& bots = {});

}  // namespace playout
