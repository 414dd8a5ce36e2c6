// The options that the Sevens studies have in common.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "experiments/run/study.hpp"
#include "experiments/sevens/bots/bot.hpp"
#include "experiments/sevens/strategy_options.hpp"
#include "experiments/sevens/trial/trial.hpp"

namespace playout {

inline constexpr std::size_t kMostStrategies = 256;

Option opponents_option();
Option engine_option();
Option deal_option(std::string help);

/// `options`, followed by those of the rules. A `deal` implies the players.
std::vector<Option> with_rule_options(std::vector<Option> options);
sevens::Rules rules_from(const Settings& settings);

/// `options`, followed by `python` and the limits. A limit shapes results only in a study that goes
/// on after a fault.
std::vector<Option> with_bot_options(std::vector<Option> options, Effect limits = Effect::kSpeed);

/// With `results`, which must outlive the bots' making, logs go to its folder.
BotOptions bot_options_from(const Settings& settings, Environment& environment,
                            const Results* results = nullptr);

/// The hands of a `deal` by seat. Seat 0 has hand `first_hand`, counting from 0 as they were typed.
struct SeatedDeal {
  sevens::Hands hands;
  int first_hand = 0;
};
SeatedDeal deal_from(const Settings& settings);

}  // namespace playout
