// Options whose values are strategies.
#pragma once

#include <string>
#include <vector>

#include "experiments/config/settings.hpp"
#include "experiments/plugins/strategy_name.hpp"

namespace playout {

// The `names` must outlive these types.
OptionType strategy_type(const NameReader& names);
/// A list of strategies, separated by commas.
OptionType strategy_list_type(const NameReader& names);
/// One strategy for all the other seats, or one for each seat, joined by `+`. Any of them may be
/// `self`.
OptionType opponents_type(const NameReader& names);

Option opponents_option(const NameReader& names);

/// Makes a value that `strategy_names` can read, for an option that has a parser of its own.
Value strategy_value(std::vector<StrategyName> names);

/// For `StudyKind::label_values`. It gives different labels to all the strategies of a study,
/// across its whole grid.
void label_strategies(std::vector<Setting>& settings);
/// Like `label_strategies`, but it also avoids the labels of `others`.
void label_strategies_beside(std::vector<Setting>& settings, std::vector<StrategyName> others);

/// All the strategies in the values of `key`.
std::vector<StrategyName> strategy_names(const Settings& settings, std::string_view key);

}  // namespace playout
