#include "experiments/config/grid.hpp"

#include <memory>
#include <set>

#include "base/text.hpp"
#include "experiments/config/typed_list.hpp"

namespace playout {
namespace {

std::size_t steps(const Setting& setting) {
  return setting.makes_grid() ? setting.values.size() : 1;
}

void check_distinct(const std::vector<Value>& steps) {
  std::set<std::string_view> seen;
  for (const Value& value : steps) {
    if (!seen.insert(value.text).second) throw InputError(quote(value.text) + " is listed twice");
  }
}

/// The values that a grid gives to an option that holds one value.
std::vector<Value> checked_steps(const OptionType& type, const std::vector<std::string>& texts,
                                 const ParseContext& context) {
  if (texts.empty()) throw InputError("the list is empty, so there is nothing to run");
  std::vector<Value> values;
  for (const std::string& text : texts) {
    try {
      values.push_back(type.parse(text, context));
    } catch (const InputError&) {
      if (!type.has_short_lists || text.find("..") == std::string::npos) throw;
      for (const std::string& number : numbers_in_range(text, values.size()))
        values.push_back(type.parse(number, context));
    }
  }
  check_distinct(values);
  return values;
}

/// Advice for a text such as `1,500`, if it would be a valid grid in brackets. Otherwise empty.
std::string bracket_advice(const OptionType& type, const std::string& text,
                           const ParseContext& context) try {
  if (!contains(text, ',')) return "";
  checked_steps(type, split(text, ","), context);
  return "; to run several values, put them in square brackets: " + quote("[" + text + "]");
} catch (const InputError&) {
  return "";
}

/// A text is read as a grid only if it is not valid as one value.
std::vector<Value> value_or_steps(const OptionType& type, const std::string& text,
                                  const ParseContext& context) try {
  return {type.parse(text, context)};
} catch (const InputError& error) {
  if (const auto items = items_in_brackets(trim(text))) return checked_steps(type, *items, context);
  if (type.has_short_lists && !could_be_one_number(trim(text), type.syntax))
    return checked_steps(type, split(text, ","), context);
  throw InputError(error.what() + bracket_advice(type, text, context));
}

std::vector<Value> checked_values(const Option& option, const Entry& entry,
                                  const ParseContext& context) {
  const std::string expected = "must be a number, a text, true or false, or a list of them";
  if (entry.values.empty() && !entry.lists.empty())
    throw InputError(expected + ", not a list of lists");
  if (entry.is_table && !option.has(kTakesTable))
    throw InputError(expected + ", not a table; a study starts with the line [[study]]");
  const OptionType& type = option.type;
  if (!type.is_list()) {
    if (entry.bracketed || entry.values.empty()) return checked_steps(type, entry.values, context);
    if (entry.values.size() > 1) throw InputError("is given more than once");
    return value_or_steps(type, entry.values.front(), context);
  }
  std::vector<Value> values;
  for (const std::string& text : entry.values) {
    for (const std::string& item : entry.bracketed ? std::vector{text} : type.split(text, context))
      values.push_back(type.parse(item, context));
  }
  return values;
}

/// One value for each inner list. Its `parsed` holds the values of that list's items.
std::vector<Value> checked_lists(const Option& option, const Entry& entry,
                                 const ParseContext& context) {
  std::vector<Value> steps = list_of(entry.lists, [&](const std::vector<std::string>& texts) {
    const std::vector<Value> items = checked_values(option, {.values = texts}, context);
    return Value{.text = join(list_of(items, &Value::text), ","), .parsed = items};
  });
  check_distinct(steps);
  return steps;
}

Setting at_step(const Setting& setting, std::size_t step) {
  const Value& value = setting.values[step];
  return {
      setting.option,
      setting.holds_lists ? std::any_cast<std::vector<Value>>(value.parsed) : std::vector{value},
      setting.place, setting.origin};
}

/// The strictest syntax that fits all the texts. It gives the type of their column.
OptionType::Syntax syntax_of(const std::vector<std::string>& texts) {
  using enum OptionType::Syntax;
  const auto all = [&](const auto& test) { return std::ranges::all_of(texts, test); };
  if (all([](const std::string& text) { return text == "true" || text == "false"; }))
    return kSwitch;
  if (!all([](const std::string& text) { return read_number(text).has_value(); })) return kText;
  const auto is_count = [](const std::string& text) {
    return text.size() < 16 && text.find_first_not_of("0123456789") == std::string::npos;
  };
  return all(is_count) ? kCount : kNumber;
}

Settings with_implied_values(std::vector<Setting> point) {
  const Settings as_given(point);
  for (Setting& setting : point) {
    if (setting.option->has(kNamesOptions)) {
      setting.values = list_of(as_given.named_by(setting.key()), [](const auto& named) {
        return Value{named.first + "=" + named.second};
      });
    }
    if (!setting.option->implied) continue;
    if (const auto text = setting.option->implied(as_given)) setting.values = {Value{*text}};
  }
  return Settings(std::move(point));
}

}  // namespace

Setting read_setting(const Option& option, const Entry& entry, ParseContext context) {
  context.folder = entry.folder;
  const std::string place =
      entry.place.empty() ? flag_for(option.name) : entry.place + ": " + option.name;
  try {
    if (!entry.lists.empty() && option.has(kTakesLists)) {
      const Setting grid{&option, checked_lists(option, entry, context), place, entry.origin, true};
      return grid.makes_grid() ? grid : at_step(grid, 0);
    }
    return {&option, checked_values(option, entry, context), place, entry.origin};
  } catch (const InputError& error) {
    throw PlacedError(place, error.what());
  }
}

Setting default_setting(const Option& option, const ParseContext& context) {
  return {&option, checked_values(option, {.values = {*option.default_value}}, context)};
}

std::vector<Setting> settings_named_by(const Setting& setting) {
  std::vector<Setting> named;
  for (std::size_t i = 0; setting.option->has(kNamesOptions) && i < setting.values.size(); ++i) {
    const std::vector<std::string> sides = split(setting.values[i].text, "=");
    const std::vector<std::string> texts = split(sides.at(1), ",");
    // A Setting only points to its option, so each value holds a share of it.
    const auto option = std::make_shared<const Option>(Option{
        .name = setting.key() + "_" + sides[0], .type = {syntax_of(texts)}, .traits = kIsNamed});
    if (contains(named, option->name, &Setting::key))
      throw PlacedError(setting.place, quote(sides[0]) + " is given twice");
    named.push_back({option.get(), {}, setting.place, setting.origin});
    for (const std::string& text : texts)
      named.back().values.push_back({.text = text, .parsed = option});
    at_place(setting.place, [&] { check_distinct(named.back().values); });
  }
  return named;
}

std::size_t grid_size(const std::vector<Setting>& settings) {
  std::size_t size = 1;
  for (const Setting& setting : settings) {
    if (__builtin_mul_overflow(size, steps(setting), &size)) return SIZE_MAX;
  }
  return size;
}

std::vector<Settings> grid_points(const std::vector<Setting>& settings) {
  const std::size_t size = grid_size(settings);
  std::vector<Settings> points;
  for (std::size_t number = 0; number < size; ++number) {
    std::vector<Setting> point;
    std::size_t period = size;
    for (const Setting& setting : settings) {
      period /= steps(setting);
      point.push_back(setting.makes_grid() ? at_step(setting, number / period % steps(setting))
                                           : setting);
    }
    points.push_back(with_implied_values(std::move(point)));
  }
  return points;
}

}  // namespace playout
