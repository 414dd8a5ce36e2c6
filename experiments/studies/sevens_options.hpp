// The options that the Sevens studies have in common.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "experiments/config/settings.hpp"
#include "experiments/studies/sevens_trial.hpp"

namespace playout {

class Results;

inline constexpr std::size_t kMostStrategies = 256;

Option opponents_option();
Option engine_option();
Option deal_option(std::string help);

/// `options`, followed by `players`, `opening`, `passes` and `ace`.
std::vector<Option> with_rule_options(std::vector<Option> options);
/// A `deal` settles the number of players.
sevens::Rules rules_from(const Settings& settings);

/// The hands of a `deal` by seat. Seat 0 has hand `first_hand`, counting from 0 as they were typed.
struct SeatedDeal {
  sevens::Hands hands;
  int first_hand = 0;
};
SeatedDeal deal_from(const Settings& settings);

/// The names in `opponents`, one for each seat after the contestant's.
std::vector<std::string> opponent_names_from(const Settings& settings);

/// The strategies listed under `key`, each once, and fit for the `engine`. Here and below, bots log
/// to the folder of `results`.
std::vector<sevens::Strategy> strategies_from(const Settings& settings, std::string_view key,
                                              const Results* results = nullptr);

/// A trial with no strategies yet, but with the rules, `engine`, `seed` and any `deal`.
Trial empty_trial_from(const Settings& settings);
/// The same, with `opponents`.
Trial opposition_from(const Settings& settings, const Results* results = nullptr);
/// The same, with the strategies listed under `key` as its contestants.
Trial trial_from(const Settings& settings, std::string_view key, const Results* results = nullptr);

}  // namespace playout
