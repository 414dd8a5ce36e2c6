// The parameters that a strategy has, and the values that its name gives them.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "experiments/plugins/strategy_name.hpp"

namespace playout {

/// Empty for a default that has no spelling, such as Python's None.
using ParameterValue = std::variant<std::monostate, bool, std::int64_t, double, std::string>;
using ParameterValues = std::map<std::string, ParameterValue>;

struct Parameter {
  /// kAny takes a number if the text is one.
  enum class Type { kNumber, kWhole, kSwitch, kText, kAny };

  std::string name;
  Type type = Type::kNumber;
  std::string default_value;

  /// Throws InputError.
  ParameterValue read(const std::string& text) const;
  /// What it is in the strategy of this name, by default or as given.
  ParameterValue value_in(const StrategyName& strategy) const;
};

using ParameterList = std::vector<Parameter>;

/// What a strategy says of itself.
struct Description {
  ParameterList parameters;
  /// Why a Python file could not be asked, or "". It then has no parameters.
  std::string failure;
};

/// "it has greed=0.3, need=2", for a message.
std::string describe(const ParameterList& parameters);

/// The values that `name` gives. Throws InputError for one that the strategy can't take.
ParameterValues given_values(const StrategyName& name, const ParameterList& parameters);

/// Reads what `parameters_in` of playout_functions.py gives.
ParameterList parameters_from_json(const std::string& json);

/// As Python's keyword arguments.
std::string to_json(const ParameterValues& values);

}  // namespace playout
