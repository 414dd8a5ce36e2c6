// The parameters that a strategy has, and the values that its name gives them.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "experiments/plugins/strategy_name.hpp"

namespace playout {

/// std::monostate stands for a default that can't be typed, such as Python's None.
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
  /// The value that `strategy` gives this parameter, or else the default.
  ParameterValue value_in(const StrategyName& strategy) const;
};

using ParameterList = std::vector<Parameter>;

/// What is found out about a strategy by loading it.
struct Description {
  ParameterList parameters;
  /// Why a Python file could not be loaded, or "". After a failure, `parameters` is empty.
  std::string failure;
};

/// Lists the parameters for a message: "it has greed=0.3, need=2".
std::string describe(const ParameterList& parameters);

/// The values that `name` gives to parameters. Throws InputError for an unknown parameter or a bad
/// value.
ParameterValues given_values(const StrategyName& name, const ParameterList& parameters);

/// Reads what `parameters_in` of playout_functions.py gives.
ParameterList parameters_from_json(const std::string& json);

/// A JSON object, which Python uses as keyword arguments.
std::string to_json(const ParameterValues& values);

}  // namespace playout
