#include "experiments/plugins/parameters.hpp"

#include <cmath>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/json.hpp"
#include "base/lists.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"

namespace playout {
namespace {

bool is_whole(double number) { return std::abs(number) <= 0x1p53 && number == std::floor(number); }

}  // namespace

ParameterValue Parameter::read(const std::string& text) const {
  if (type == Type::kText || (type == Type::kAny && !read_number(text))) return text;
  if (type == Type::kSwitch) {
    const std::string word = lower_case(text);
    if (word == "true" || word == "yes" || word == "1") return true;
    if (word == "false" || word == "no" || word == "0") return false;
    throw InputError(quote(text) + " is neither true nor false");
  }
  const double number = parse_number(text);
  if (type != Type::kWhole) return number;
  if (!is_whole(number)) throw InputError(quote(text) + " is not a whole number");
  return static_cast<std::int64_t>(number);
}

ParameterValue Parameter::value_in(const StrategyName& strategy) const {
  const auto given = strategy.parameters.find(name);
  if (given != strategy.parameters.end()) return read(given->second);
  if (type == Type::kAny || (type == Type::kNumber && !read_number(default_value))) return {};
  return read(default_value);
}

std::string describe(const ParameterList& parameters) {
  if (parameters.empty()) return "it has none, since a parameter must have a default";
  const auto with_default = [](const Parameter& parameter) {
    const bool has_default = !parameter.default_value.empty();
    return printable(parameter.name + (has_default ? "=" + parameter.default_value : ""));
  };
  return "it has " + join(list_of(parameters, with_default), ", ");
}

ParameterValues given_values(const StrategyName& name, const ParameterList& parameters) {
  ParameterValues values;
  for (const auto& [key, text] : name.parameters) {
    const auto parameter = std::ranges::find(parameters, key, &Parameter::name);
    if (parameter == parameters.end()) {
      throw InputError(fmt::format("{} has no parameter {}; {}", printable(name.label), quote(key),
                                   describe(parameters)));
    }
    values[key] =
        at_place(printable(name.label) + ": " + key, [&] { return parameter->value_in(name); });
  }
  return values;
}

ParameterList parameters_from_json(const std::string& json) {
  // In the order of Parameter::Type.
  const std::vector<std::string> types = {"number", "whole", "switch", "text", "any"};
  return list_of(parse_json(json), [&](const Json& parameter) {
    const auto type = std::ranges::find(types, parameter.at("type").get<std::string>());
    return Parameter{parameter.at("name"), static_cast<Parameter::Type>(type - types.begin()),
                     parameter.at("default")};
  });
}

std::string to_json(const ParameterValues& values) {
  Json object = Json::object();
  for (const auto& [key, value] : values) {
    if (const auto* const truth = std::get_if<bool>(&value)) object[key] = *truth;
    if (const auto* const whole = std::get_if<std::int64_t>(&value)) object[key] = *whole;
    if (const auto* const text = std::get_if<std::string>(&value)) object[key] = *text;
    if (const auto* const number = std::get_if<double>(&value)) {
      object[key] = *number;
      if (is_whole(*number)) object[key] = static_cast<std::int64_t>(*number);
    }
  }
  return ascii_json_text(object);
}

}  // namespace playout
