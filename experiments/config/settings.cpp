#include "experiments/config/settings.hpp"

#include <stdexcept>

#include "experiments/config/numbers.hpp"

namespace playout {

std::uint64_t Settings::count(std::string_view key) const { return parse_count(text(key)); }

double Settings::number(std::string_view key) const { return parse_number(text(key)); }

void Settings::refuse(std::string_view key, std::string_view cause) const {
  if (given(key)) throw PlacedError(at(key).place, cause);
  throw InputError(std::string(key) + ": " + std::string(cause));
}

const Setting* Settings::find(std::string_view key) const {
  for (const Setting& setting : settings_) {
    if (setting.option->name == key) return &setting;
  }
  return nullptr;
}

const Setting& Settings::at(std::string_view key) const {
  if (const Setting* setting = find(key)) return *setting;
  throw std::logic_error("the option " + std::string(key) + " was read without a value");
}

}  // namespace playout
