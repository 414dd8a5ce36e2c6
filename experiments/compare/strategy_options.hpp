// Options whose values are strategies.
#pragma once

#include <string>
#include <vector>

#include "experiments/config/settings.hpp"
#include "experiments/plugins/strategy_name.hpp"

namespace playout {

// The `names` must outlive these types.
OptionType strategy_type(const NameReader& names);
/// Strategies between commas.
OptionType strategy_list_type(const NameReader& names);
/// One strategy for every other seat, or one for each, joined by `+`. Any may be `self`.
OptionType opponents_type(const NameReader& names);

Option opponents_option(const NameReader& names);

/// The value of an option of another type that stands for these strategies.
Value strategy_value(std::vector<StrategyName> names);

/// For `StudyKind::label_values`: no two strategies of a study, at any point of its grid, get the
/// same label.
void label_strategies(std::vector<Setting>& settings);
/// The same, and none gets the label of one of the `others`.
void label_strategies_beside(std::vector<Setting>& settings, std::vector<StrategyName> others);

/// All the strategies in the values of `key`.
std::vector<StrategyName> strategy_names(const Settings& settings, std::string_view key);

}  // namespace playout
