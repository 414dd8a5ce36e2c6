// The options for bots, which are strategies that run in other processes.
#pragma once

#include <vector>

#include "experiments/plugins/bot.hpp"
#include "experiments/run/study.hpp"

namespace playout {

/// The option `python`, and the limits on time and memory. A study that continues after a bot's
/// fault must pass `Effect::kResults`, because the limits can then change its results.
std::vector<Option> bot_options(Effect limits = Effect::kSpeed);

/// The caller must still set the member `replay`. If `results` is given, the bots' logs go to its
/// folder, and it must stay alive until the bots have been made.
BotOptions bot_options_from(const Settings& settings, Environment& environment,
                            const Results* results);

}  // namespace playout
