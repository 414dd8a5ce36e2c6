#include "experiments/cli/fingerprint.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "base/open_file.hpp"
#include "base/text.hpp"
#include "experiments/driver/bytes.hpp"
#include "experiments/output/results_folder.hpp"

namespace playout {
namespace {

namespace fs = std::filesystem;

/// Values by subject, both as a message would put them. Saved checkpoints hold these words.
using Facts = std::map<std::string, std::string>;

constexpr std::string_view kInputSubject = "the input ";

/// A change at one level brings changes at the next, so the first is the one to tell of.
enum class Level { kKind, kOption, kInput };

Level level_of(const std::string& subject) {
  if (subject.starts_with(kInputSubject)) return Level::kInput;
  return subject.starts_with("kind ") ? Level::kKind : Level::kOption;
}

bool shapes_results(const Setting& setting) {
  return setting.option->effect == Effect::kResults || setting.option->effect == Effect::kRows;
}

bool makes_grid(const Setting& setting) {
  return !setting.option->type.split && setting.values.size() > 1;
}

std::string subject_of(const Study& study, const std::string& key) {
  return fmt::format("{} in study \"{}\"", key, study.name);
}

std::string value_of(const Setting& setting) { return '"' + join(setting.values, "\", \"") + '"'; }

std::uint64_t file_checksum(const std::string& path) {
  constexpr std::size_t kBlockBytes = std::size_t{1} << 20;
  if (access(path.c_str(), R_OK) != 0) return 0;
  const OpenFile file(path, O_RDONLY);
  std::uint64_t sum = 0;
  for (std::uint64_t position = 0;; position += kBlockBytes) {
    const std::string block = file.read(position, kBlockBytes);
    sum = checksum(block, sum);
    if (block.size() < kBlockBytes) return sum;
  }
}

/// Hidden files, caches and results come and go beside an entry, and are no part of it.
bool is_incidental(const fs::path& path) {
  const std::string name = path.filename();
  return name.starts_with('.') || name == "__pycache__" || ResultsFolder::holds_results(path);
}

/// A sum, so that the order of the files doesn't matter.
std::uint64_t folder_checksum(const fs::path& folder) {
  std::uint64_t sum = 0;
  std::error_code ignored;
  fs::recursive_directory_iterator walk(folder, fs::directory_options::skip_permission_denied);
  for (const fs::directory_entry& entry : walk) {
    if (is_incidental(entry.path())) {
      walk.disable_recursion_pending();
    } else if (entry.is_regular_file(ignored)) {
      sum +=
          checksum(entry.path().lexically_relative(folder).string(), file_checksum(entry.path()));
    }
  }
  return sum;
}

Facts facts_of(const Plan& plan) {
  Facts facts;
  for (const Study& study : plan) {
    facts[subject_of(study, "kind")] = '"' + study.kind->name + '"';
    for (const Setting& setting : study.settings) {
      if (shapes_results(setting))
        facts[subject_of(study, setting.option->name)] = value_of(setting);
    }
    for (const std::string& path : input_files(study.settings)) {
      facts[std::string(kInputSubject) + path] = std::to_string(input_checksum(path).value_or(0));
    }
  }
  return facts;
}

/// An option that is newer than a checkpoint does no harm while it is left at its default.
std::set<std::string> subjects_at_default(const Plan& plan) {
  std::set<std::string> subjects;
  for (const Study& study : plan) {
    for (const auto& [option, values, place] : study.settings) {
      if (place.empty() || option->fallback == join(values, ",")) {
        subjects.insert(subject_of(study, option->name));
      }
    }
  }
  return subjects;
}

}  // namespace

std::string fingerprint(const Plan& plan) {
  const Facts facts = facts_of(plan);
  Encoder encoded;
  encoded.number(facts.size());
  for (const auto& [subject, value] : facts) encoded.text(subject).text(value);
  return encoded.bytes();
}

std::string departure(const std::string& saved, const Plan& plan) {
  // By subject: the old value and the new.
  std::map<std::pair<Level, std::string>, std::pair<std::string, std::string>> values;
  const auto values_of = [&](const std::string& subject) -> auto& {
    return values[{level_of(subject), subject}];
  };
  Decoder fields(saved);
  for (std::uint64_t left = fields.number(); left > 0; --left) {
    std::string& old_value = values_of(fields.text()).first;
    old_value = fields.text();
  }
  for (const auto& [subject, value] : facts_of(plan)) values_of(subject).second = value;

  const std::set<std::string> at_default = subjects_at_default(plan);
  for (const auto& [key, change] : values) {
    const auto& [level, subject] = key;
    const auto& [before, now] = change;
    if (before == now || (before.empty() && at_default.contains(subject))) continue;
    if (level == Level::kInput) return subject + " has changed";
    return fmt::format("{} was {}, and is now {}", subject, before.empty() ? "not set" : before,
                       now.empty() ? "not set" : now);
  }
  return "";
}

std::vector<std::string> input_files(const std::vector<Setting>& settings) {
  std::vector<std::string> paths;
  for (const Setting& setting : settings) {
    if (!shapes_results(setting) || !setting.option->type.input_files) continue;
    for (const std::string& value : setting.values) {
      std::ranges::move(setting.option->type.input_files(value), std::back_inserter(paths));
    }
  }
  return paths;
}

std::optional<std::uint64_t> input_checksum(const std::string& path) {
  static std::map<std::string, std::uint64_t> known;
  if (known.contains(path)) return known[path];
  std::error_code ignored;
  const fs::file_status status = fs::status(path, ignored);
  if (path == "-" || fs::is_other(status)) return std::nullopt;
  return known[path] = fs::is_directory(status) ? folder_checksum(path) : file_checksum(path);
}

std::vector<std::string> job_names(const Study& study) {
  std::vector<std::string> names;
  std::map<std::string, std::uint64_t> uses;
  for (const Settings& point : study.grid) {
    Encoder name;
    name.text(study.name);
    for (const Setting& setting : study.settings) {
      if (shapes_results(setting) && makes_grid(setting))
        name.text(point.text(setting.option->name));
    }
    // A grid over threads or engines asks for the same work to be done again.
    const std::uint64_t use = uses[name.bytes()]++;
    names.push_back(name.number(use).bytes());
  }
  return names;
}

std::string extents(const Study& study) {
  Encoder encoded;
  for (const Setting& setting : study.settings) {
    if (setting.option->effect == Effect::kExtent || makes_grid(setting)) {
      encoded.text(setting.option->name).text(value_of(setting));
    }
  }
  return encoded.bytes();
}

}  // namespace playout
