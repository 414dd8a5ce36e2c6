#include "experiments/cli/run_record.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/config/config_file.hpp"
#include "experiments/config/numbers.hpp"
#include "experiments/config/version.hpp"

namespace playout {
namespace {

std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += byte < ' ' || byte == 0x7F ? fmt::format("\\u{:04X}", byte) : std::string(1, c);
  }
  return quoted + '"';
}

std::string toml_value(const std::string& value, Type::Syntax syntax) {
  // TOML's integers are signed, and a seed may use all 64 bits.
  const bool is_too_large = syntax == Type::Syntax::kCount && parse_count(value) > INT64_MAX;
  return syntax == Type::Syntax::kText || is_too_large ? toml_string(value) : value;
}

std::string toml_line(const Setting& setting) {
  const Type& type = setting.option->type;
  std::vector<std::string> values;
  values.reserve(setting.values.size());
  for (const std::string& value : setting.values) values.push_back(toml_value(value, type.syntax));
  const bool is_list = type.split || values.size() > 1;
  return fmt::format("{} = {}\n", setting.option->name,
                     is_list ? "[" + join(values, ", ") + "]" : values.front());
}

std::string heading() {
  return fmt::format(
      "# To repeat this run: playout run run.toml\nformat = {}\nversion = {}\ncommit = {}\n",
      kConfigFormat, toml_string(version()), toml_string(commit()));
}

std::string study_section(const Study& study) {
  std::string section = fmt::format("\n[[study]]\nname = {}\nkind = {}\n", toml_string(study.name),
                                    toml_string(study.kind->name));
  for (const Setting& setting : study.settings) section += toml_line(setting);
  return section;
}

std::string grid_point(const Study& study, const Settings& point) {
  std::string text;
  for (const Setting& setting : study.settings) {
    const auto& [option, values, place] = setting;
    if (option->type.split || values.size() == 1) continue;
    const std::string value = toml_value(point.text(option->name), option->type.syntax);
    text += fmt::format("{} {} = {}", text.empty() ? " with" : ",", option->name, value);
  }
  return text;
}

}  // namespace

std::string run_record(const Plan& plan) {
  std::string record = heading();
  for (const Study& study : plan) record += study_section(study);
  return record;
}

std::string dry_run_record(const Plan& plan) {
  std::string record = heading();
  for (const Study& study : plan) {
    record += study_section(study);
    for (std::size_t i = 0; i < study.jobs.size(); ++i) {
      record +=
          fmt::format("# would run {}{}\n", study.jobs[i].size, grid_point(study, study.grid[i]));
    }
  }
  return record;
}

}  // namespace playout
