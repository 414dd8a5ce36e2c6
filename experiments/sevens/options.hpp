// The options that the Sevens studies have in common.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "experiments/plugins/bot.hpp"
#include "experiments/run/study.hpp"
#include "experiments/sevens/rule_options.hpp"
#include "experiments/sevens/strategy_options.hpp"
#include "experiments/sevens/trial/trial.hpp"

namespace playout {

inline constexpr std::size_t kMostStrategies = 256;

Option opponents_option();
Option engine_option();

/// `options`, followed by those of the rules. A `deal` implies the players.
std::vector<Option> with_rule_options(std::vector<Option> options);

/// `options`, followed by `python` and the limits. A limit shapes results only in a study that goes
/// on after a fault.
std::vector<Option> with_bot_options(std::vector<Option> options, Effect limits = Effect::kSpeed);

/// With `results`, which must outlive the bots' making, logs go to its folder.
BotOptions bot_options_from(const Settings& settings, Environment& environment,
                            const Results* results = nullptr);

}  // namespace playout
