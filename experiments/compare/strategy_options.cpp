#include "experiments/compare/strategy_options.hpp"

#include <algorithm>
#include <memory>

#include "base/text.hpp"

namespace playout {
namespace {

/// The type of `Value::parsed` for these options. All the points of a grid share it.
using SharedNames = std::shared_ptr<std::vector<StrategyName>>;

}  // namespace

OptionType strategy_type(const NameReader& names) {
  return {.placeholder = "STRATEGY",
          .parse = [&names](std::string_view text, const ParseContext& context) {
            return strategy_value({names.parse(text, context)});
          }};
}

OptionType strategy_list_type(const NameReader& names) {
  OptionType type = list_type(strategy_type(names));
  type.split = [&names](std::string_view text, const ParseContext& context) {
    std::vector<std::string> texts = names.split_list(text, ',', context);
    std::erase(texts, "");
    return texts;
  };
  return type;
}

OptionType opponents_type(const NameReader& names) {
  const auto parse = [&names](std::string_view text, const ParseContext& context) {
    return strategy_value(
        list_of(names.split_list(text, '+', context), [&](const std::string& one) {
          if (names.split_list(one, ',', context).size() == 1)
            return names.parse_opponent(one, context);
          throw InputError(quote(one) +
                           " has a comma; join opponents with +, as in mine.py+random");
        }));
  };
  return {.placeholder = "STRATEGY[+...]", .parse = parse};
}

Option opponents_option(const NameReader& names) {
  return {"opponents",
          "one strategy for all other seats, or one for each seat after the contestant, joined by "
          "+; self plays as the contestant does",
          opponents_type(names), "random"};
}

Value strategy_value(std::vector<StrategyName> names) {
  Value value{join(list_of(names, &StrategyName::canonical), "+"),
              join(list_of(names, &StrategyName::label), "+")};
  for (const StrategyName& name : names) append_all(value.contents, name.contents);
  value.parsed = std::make_shared<std::vector<StrategyName>>(std::move(names));
  return value;
}

void label_strategies(std::vector<Setting>& settings) { label_strategies_beside(settings, {}); }

void label_strategies_beside(std::vector<Setting>& settings, std::vector<StrategyName> others) {
  std::vector<Value*> values;
  std::vector<StrategyName*> all = list_of(others, [](StrategyName& name) { return &name; });
  for (Setting& setting : settings) {
    for (Value& value : setting.values) {
      const auto* const names = std::any_cast<SharedNames>(&value.parsed);
      if (names == nullptr) continue;
      values.push_back(&value);
      for (StrategyName& name : **names) all.push_back(&name);
    }
  }
  label_apart(all);
  for (Value* const value : values) {
    value->label =
        join(list_of(*std::any_cast<SharedNames>(value->parsed), &StrategyName::label), "+");
  }
}

std::vector<StrategyName> strategy_names(const Settings& settings, std::string_view key) {
  std::vector<StrategyName> all;
  for (const Value& value : settings.at(key).values) {
    append_all(all, *std::any_cast<const SharedNames&>(value.parsed));
  }
  return all;
}

}  // namespace playout
