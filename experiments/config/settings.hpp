#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/input_error.hpp"
#include "experiments/config/option.hpp"

namespace playout {

/// An InputError whose message already starts with its place.
class PlacedError : public InputError {
 public:
  PlacedError(std::string_view place, std::string_view cause)
      : InputError(std::string(place) + (place.empty() ? "" : ": ") + std::string(cause)) {}
};

/// One option's checked values: the items of a list, or else the steps of a grid.
struct Setting {
  const Option* option;
  std::vector<std::string> values;
  /// Where it was given, ready to start a message: `study.toml:7: games`. Empty for a default.
  std::string place;
};

/// The checked options of one study, at one point of its grid. Reading an option that has neither
/// a value nor a default is a programming error.
class Settings {
 public:
  explicit Settings(std::vector<Setting> settings) : settings_(std::move(settings)) {}

  bool has(std::string_view key) const { return find(key) != nullptr; }
  /// Whether the user gave it, as opposed to its default standing in.
  bool given(std::string_view key) const { return has(key) && !at(key).place.empty(); }

  const std::vector<std::string>& list(std::string_view key) const { return at(key).values; }
  const std::string& text(std::string_view key) const { return list(key).at(0); }
  std::uint64_t count(std::string_view key) const;
  /// A count whose declared bounds fit an int.
  int integer(std::string_view key) const { return static_cast<int>(count(key)); }
  double number(std::string_view key) const;
  bool is_on(std::string_view key) const { return has(key) && text(key) == "true"; }

  /// Throws the error for a value that is fine alone but not beside the others, with its place.
  [[noreturn]] void refuse(std::string_view key, std::string_view cause) const;

  const std::vector<Setting>& all() const { return settings_; }

 private:
  const Setting* find(std::string_view key) const;
  const Setting& at(std::string_view key) const;

  std::vector<Setting> settings_;
};

}  // namespace playout
