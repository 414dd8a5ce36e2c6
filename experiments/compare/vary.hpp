// The option `vary`, which names parameters of strategies and the values that they may take.
#pragma once

#include <string>
#include <vector>

#include "experiments/config/settings.hpp"

namespace playout {

/// `greed=0,0.5,1`.
struct Variation {
  std::string parameter;
  std::vector<std::string> values;
};

/// `greed=0..2`, or `rate=0.001..1:log`.
struct ParameterRange {
  std::string parameter;
  double low = 0;
  double high = 0;
  /// Whether equal ratios, and not equal differences, get equal shares of the range.
  bool is_log = false;

  /// The fraction is 0 at `low` and 1 at `high`.
  double at(double fraction) const;
  double fraction_of(double value) const;
};

Option vary_values_option(const std::string& game);
Option vary_ranges_option();

// Each reads the option of its kind, in the order that it was given. They throw InputError.
std::vector<Variation> values_to_try(const Settings& settings);
std::vector<ParameterRange> ranges_to_search(const Settings& settings);

}  // namespace playout
