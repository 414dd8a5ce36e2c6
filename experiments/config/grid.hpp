// A list where one value is expected makes a grid: the study runs once for each combination.
#pragma once

#include <cstddef>
#include <vector>

#include "experiments/config/request.hpp"
#include "experiments/config/settings.hpp"

namespace playout {

/// Checks every value of `entry`, or throws PlacedError. The entry's folder replaces the context's.
Setting read_setting(const Option& option, const Entry& entry, ParseContext context = {});

Setting default_setting(const Option& option, const ParseContext& context);

/// The number of combinations, or SIZE_MAX if there are more.
std::size_t grid_size(const std::vector<Setting>& settings);

/// Every combination, with the last setting changing fastest, and with the values that some
/// options imply for others. Throws InputError.
std::vector<Settings> grid_points(const std::vector<Setting>& settings);

/// A setting for each item of an option that names options, and none for any other option. Throws
/// InputError.
std::vector<Setting> settings_named_by(const Setting& setting);

}  // namespace playout
