#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/input_error.hpp"
#include "base/lists.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "experiments/config/option.hpp"
#include "experiments/config/request.hpp"

namespace playout {

/// One option's checked values: the items of a list, or else the steps of a grid.
struct Setting {
  const Option* option;
  std::vector<Value> values;
  /// Where it was given, ready to start a message: `study.toml:7: games`. Empty for a default.
  std::string place;
  Origin origin = Origin::kDefault;
  /// Whether it is a grid of lists. Each value is then a whole list, with commas between its items.
  bool holds_lists = false;

  const std::string& key() const { return option->name; }
  std::vector<std::string> texts() const { return list_of(values, &Value::text); }
  std::string joined() const { return join(texts(), ","); }
  /// The values as a table shows them, between commas.
  std::string label() const { return join(list_of(values, &Value::shown), ","); }

  bool makes_grid() const { return (holds_lists || !option->type.is_list()) && values.size() > 1; }
  bool is_at_default() const {
    return origin == Origin::kDefault || option->default_value == joined();
  }
  /// Whether the user gave it. A default that a run.toml spells out does not count.
  bool is_given() const { return origin > Origin::kRecord || !is_at_default(); }
};

/// The checked options of one study, at one point of its grid. Reading an option that has neither
/// a value nor a default is a programming error.
class Settings {
 public:
  explicit Settings(std::vector<Setting> settings) : settings_(std::move(settings)) {}

  bool has(std::string_view key) const { return contains(settings_, key, &Setting::key); }
  bool given(std::string_view key) const { return has(key) && at(key).is_given(); }
  /// Whether the value must be kept even if another option implies a different one. A default may
  /// be replaced. So may a top-level key that repeats the default, which is for other studies.
  bool insists_on(std::string_view key) const {
    return has(key) && (at(key).origin == Origin::kOwn || !at(key).is_at_default());
  }

  const Setting& at(std::string_view key) const {
    const auto setting = std::ranges::find(settings_, key, &Setting::key);
    if (setting != settings_.end()) return *setting;
    throw std::logic_error("the option " + std::string(key) + " was read without a value");
  }
  std::vector<std::string> list(std::string_view key) const { return at(key).texts(); }
  const std::string& text(std::string_view key) const { return at(key).values.at(0).text; }
  std::uint64_t count(std::string_view key) const { return parse_count(text(key)); }
  /// A count whose declared bounds fit an int.
  int integer(std::string_view key) const { return static_cast<int>(count(key)); }
  double number(std::string_view key) const { return parse_number(text(key)); }
  bool is_on(std::string_view key) const { return has(key) && text(key) == "true"; }

  /// For an option that has no default.
  std::string text_or_empty(std::string_view key) const { return has(key) ? text(key) : ""; }
  int integer_or(std::string_view key, int other) const { return has(key) ? integer(key) : other; }

  /// For an option such as `rule`: each rule's value at this point of the grid, by its name.
  std::map<std::string, std::string> named_by(const std::string& key) const {
    std::map<std::string, std::string> texts;
    for (const Setting& setting : settings_) {
      if (setting.option->has(kIsNamed) && setting.key().starts_with(key + "_"))
        texts[setting.key().substr(key.size() + 1)] = setting.joined();
    }
    return texts;
  }

  /// Calls `parse` with the values, joined by commas. Its InputError gets the option's place.
  auto read(std::string_view key, const auto& parse) const {
    return at_place(at(key).place, [&] { return parse(at(key).joined()); });
  }

  /// Throws an InputError at the option's place. It is for a value that conflicts with another.
  [[noreturn]] void refuse(std::string_view key, std::string_view cause) const {
    if (has(key) && !at(key).place.empty()) throw PlacedError(at(key).place, cause);
    throw InputError(std::string(key) + ": " + std::string(cause));
  }

  const std::vector<Setting>& all() const { return settings_; }

 private:
  std::vector<Setting> settings_;
};

}  // namespace playout
