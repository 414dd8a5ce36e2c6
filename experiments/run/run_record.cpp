#include "experiments/run/run_record.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/json.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "experiments/config/config_file.hpp"
#include "experiments/run/version.hpp"

namespace playout {
namespace {

/// The canonical spelling of a number or a switch is already valid TOML.
std::string toml_value(const std::string& value, OptionType::Syntax syntax) {
  // TOML's integers are signed, and a seed may use all 64 bits.
  const bool is_too_large = syntax == OptionType::Syntax::kCount && parse_count(value) > INT64_MAX;
  return syntax == OptionType::Syntax::kText || is_too_large ? toml_string(value) : value;
}

std::string toml_values(std::vector<std::string> values, const OptionType& type) {
  for (std::string& value : values) value = toml_value(value, type.syntax);
  return type.is_list() || values.size() > 1 ? "[" + join(values, ", ") + "]" : values.front();
}

std::string toml_values(const Setting& setting) {
  if (!setting.holds_lists) return toml_values(setting.texts(), setting.option->type);
  const auto inner = [&](const std::string& items) {
    return toml_values(setting.option->type.split(items, {}), setting.option->type);
  };
  return "[" + join(list_of(setting.texts(), inner), ", ") + "]";
}

/// Whether the setting has its default, but other options imply another value. Recording the
/// default would then be wrong.
bool is_replaced_default(const Study& study, const Setting& setting) {
  return setting.option->implied && setting.is_at_default() &&
         std::ranges::any_of(study.grid, [&](const Settings& point) {
           return point.list(setting.key()) != setting.texts();
         });
}

std::string study_section(const Study& study) {
  std::string section = fmt::format("\n[[study]]\nname = {}\nkind = {}\n", toml_string(study.name),
                                    toml_string(study.kind->name));
  for (const Setting& setting : study.settings) {
    if (setting.option->has(kIsNamed) || is_replaced_default(study, setting)) continue;
    section += fmt::format("{} = {}\n", setting.key(), toml_values(setting));
  }
  const std::vector<std::string> given = study.given_defaults();
  if (given.empty()) return section;
  return section + fmt::format("{} = {}\n", kGivenKey, toml_values(given, list_type({})));
}

std::string grid_point(const Study& study, const Settings& point) {
  std::string text;
  for (const Setting& setting : study.settings) {
    if (!setting.makes_grid()) continue;
    text += fmt::format("{} {} = {}", text.empty() ? " with" : ",", setting.key(),
                        toml_values(point.at(setting.key())));
  }
  return text;
}

}  // namespace

/// A JSON string is also a TOML string, except that TOML must escape the delete character.
std::string toml_string(const std::string& text) {
  return replace_all(json_text(escape_bytes(text)), "\x7F", "\\u007F");
}

std::string run_record(const Plan& plan, bool with_sizes) {
  std::string record = fmt::format(
      "# To repeat this run: playout run run.toml\nformat = {}\nversion = {}\ncommit = {}\n",
      kConfigFormat, toml_string(version()), toml_string(commit()));
  for (const Study& study : plan) {
    record += study_section(study);
    for (std::size_t i = 0; with_sizes && i < study.jobs.size(); ++i) {
      record += "# would run " + study.jobs[i].size + grid_point(study, study.grid[i]) + "\n";
    }
  }
  return record;
}

}  // namespace playout
