// The options that limit strategies in other processes.
#pragma once

#include <vector>

#include "experiments/plugins/bot.hpp"
#include "experiments/run/study.hpp"

namespace playout {

/// `python` and the limits. A limit shapes results only in a study that goes on after a fault.
std::vector<Option> bot_options(Effect limits = Effect::kSpeed);

/// The caller must fill in the `replay`. With `results`, which must outlive the making of the bots,
/// their logs go to its folder.
BotOptions bot_options_from(const Settings& settings, Environment& environment,
                            const Results* results);

}  // namespace playout
