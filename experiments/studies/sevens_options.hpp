// The options that the Sevens studies have in common.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "experiments/config/settings.hpp"
#include "experiments/studies/sevens_trial.hpp"

namespace playout {

/// Far past any real run, and low enough that no sum over the games can overflow.
inline constexpr std::uint64_t kMostGames = 1'000'000'000'000'000;
inline constexpr std::size_t kMostStrategies = 256;

Option opponents_option();
Option engine_option();

/// `options`, followed by `players`, `opening`, `passes` and `ace`.
std::vector<Option> with_rule_options(std::vector<Option> options);
sevens::Rules rules_from(const Settings& settings);

/// The trial of the strategies listed under `key`, with the rules, `opponents`, `engine` and
/// `seed`.
Trial trial_from(const Settings& settings, std::string_view key);

}  // namespace playout
