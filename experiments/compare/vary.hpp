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
  /// Whether the range is searched on a logarithmic scale.
  bool is_log = false;

  /// The fraction is 0 at `low` and 1 at `high`.
  double at(double fraction) const;
  double fraction_of(double value) const;
};

Option vary_values_option(const std::string& game);
Option vary_ranges_option();

// These return the items of `vary` in the order that they were given. The first is for
// `vary_values_option`, and the second for `vary_ranges_option`. They throw InputError.
std::vector<Variation> values_to_try(const Settings& settings);
std::vector<ParameterRange> ranges_to_search(const Settings& settings);

}  // namespace playout
