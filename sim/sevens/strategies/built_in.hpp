// The strategies that ship with playout. Each is one file here, and one line in built_in.cpp.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "sim/sevens/strategy.hpp"

namespace playout::sevens {

/// A count that tunes a strategy, typed as in `search:samples=512`.
struct StrategyOption {
  std::string name;
  std::string help;
  std::uint64_t default_value;
  std::uint64_t least;
  std::uint64_t most;
};

using OptionValues = std::map<std::string, std::uint64_t>;

struct BuiltIn {
  std::string name;
  std::string description;
  /// Gets a value for each of the `options`.
  std::function<Strategy(Rules, const OptionValues&)> factory;
  std::vector<StrategyOption> options;
  /// The text of the weights that its play depends on, if it has any.
  std::string data;

  /// Options left out of `values` take their defaults.
  Strategy make(Rules rules, OptionValues values = {}) const;
};

const std::vector<BuiltIn>& built_in_strategies();

/// In any letter case. Throws InputError, with the nearest name.
const BuiltIn& find_built_in(std::string_view name);

}  // namespace playout::sevens
