// A list where one value is expected makes a grid: the study runs once for each combination.
#pragma once

#include <cstddef>
#include <vector>

#include "experiments/config/request.hpp"
#include "experiments/config/settings.hpp"

namespace playout {

/// Checks every value of `entry`, and throws PlacedError for a bad one. Relative paths start from
/// the entry's folder.
Setting read_setting(const Option& option, const Entry& entry, ParseContext context = {});

Setting default_setting(const Option& option, const ParseContext& context);

/// The number of combinations, or SIZE_MAX if there are more.
std::size_t grid_size(const std::vector<Setting>& settings);

/// Every combination, with the last setting changing fastest. Each option's `implied` has been
/// applied. Throws InputError.
std::vector<Settings> grid_points(const std::vector<Setting>& settings);

/// For an option with the trait kNamesOptions, a setting for each item: `rule goal=50,100` gives
/// the setting `rule_goal`. For any other option the result is empty. Throws InputError.
std::vector<Setting> settings_named_by(const Setting& setting);

}  // namespace playout
