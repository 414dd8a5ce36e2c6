#include "experiments/run/fingerprint.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "base/checksum.hpp"
#include "base/text.hpp"
#include "experiments/driver/bytes.hpp"

namespace playout {
namespace {

/// One entry of a fingerprint. Its key is `kind in study "NAME"`, the same for an option, or
/// `the input PATH`.
struct Fact {
  std::string value;
  /// Null unless it is about an option.
  const Study* study = nullptr;
  const Setting* setting = nullptr;
};

constexpr std::string_view kInputKey = "the input ";

/// A change at one level causes changes at the later levels, so the user is told of the earliest.
enum class FactLevel { kKind, kOption, kInput };

FactLevel level_of(const std::string& key) {
  if (key.starts_with(kInputKey)) return FactLevel::kInput;
  return key.starts_with("kind ") ? FactLevel::kKind : FactLevel::kOption;
}

std::string quoted_values(const Setting& setting) {
  return '"' + join(setting.texts(), "\", \"") + '"';
}

std::map<std::string, Fact> facts_of(const Plan& plan) {
  std::map<std::string, Fact> facts;
  for (const Study& study : plan) {
    const std::string in_study = fmt::format(" in study \"{}\"", study.name);
    facts["kind" + in_study] = {'"' + study.kind->name + '"'};
    for (const Setting& setting : study.settings) {
      if (!setting.option->shapes_results()) continue;
      facts[setting.key() + in_study] = {quoted_values(setting), &study, &setting};
    }
    for (const Content& content : study.contents())
      facts[input_key(content.name)] = {std::to_string(content.checksum.value_or(0))};
  }
  return facts;
}

/// Some studies save their work item by item, as a contest does for its entries. A resumed run may
/// change their items, and the files that those come from.
struct ChangeableItems {
  std::vector<const Study*> itemwise;
  /// The keys of the inputs that still must not change.
  std::set<std::string> fixed_inputs;
};

ChangeableItems changeable_items(const Plan& plan) {
  ChangeableItems changeable;
  std::vector<Content> others;
  // The files and the folders that the items come from.
  std::set<std::filesystem::path> item_paths;
  for (const Study& study : plan) {
    append_all(others, study.kind->contents);
    for (const Setting& setting : study.settings) {
      const bool names_items = setting.option->has(kNamesItems);
      if (names_items) changeable.itemwise.push_back(&study);
      for (const Value& value : setting.values) {
        if (!names_items) {
          append_all(others, value.contents);
          continue;
        }
        item_paths.insert(value.text);
        for (const Content& content : value.contents) item_paths.insert(content.name);
      }
    }
  }
  const auto belongs_to_items = [&](std::filesystem::path path) {
    while (path.has_relative_path() && !item_paths.contains(path)) path = path.parent_path();
    return path.has_relative_path();
  };
  for (const Content& content : others) {
    if (content.is_incidental && belongs_to_items(content.name)) continue;
    changeable.fixed_inputs.insert(input_key(content.name));
  }
  return changeable;
}

std::string difference(const std::string& key, const std::string& before, const std::string& now) {
  return fmt::format("{} was {}, and is now {}", key, before.empty() ? "not set" : before,
                     now.empty() ? "not set" : now);
}

}  // namespace

std::string fingerprint(const Plan& plan) {
  Facts values;
  for (const auto& [key, fact] : facts_of(plan)) values[key] = fact.value;
  return Encoder().dictionary(values).bytes();
}

std::string input_key(const std::string& content) { return std::string(kInputKey) + content; }

Facts decode_fingerprint(const std::string& fingerprint) {
  return fingerprint.empty() ? Facts() : Decoder(fingerprint).dictionary();
}

FingerprintChange change_since(const Facts& saved, const Plan& plan) {
  const auto [itemwise, fixed_inputs] = changeable_items(plan);

  // The saved value of each key, and its fact now.
  std::map<std::pair<FactLevel, std::string>, std::pair<std::string, Fact>> both;
  for (const auto& [key, value] : saved) both[{level_of(key), key}].first = value;
  for (const auto& [key, fact] : facts_of(plan)) both[{level_of(key), key}].second = fact;

  FingerprintChange change;
  for (const auto& [place, values] : both) {
    const auto& [level, key] = place;
    const auto& [before, now] = values;
    if (before == now.value) continue;
    const bool changes_items =
        level == FactLevel::kInput
            ? !fixed_inputs.contains(key)
            : now.setting != nullptr && now.setting->option->has(kNamesItems);
    const std::string words =
        level == FactLevel::kInput ? key + " has changed" : difference(key, before, now.value);
    if (changes_items && !itemwise.empty()) {
      if (change.item_change.empty()) change.item_change = words;
      append_all(change.outdated, itemwise);
      continue;
    }
    if (level == FactLevel::kInput) return {words};
    // An option that was added after the checkpoint was written is harmless at its default value.
    if (before.empty() && now.setting != nullptr && now.setting->is_at_default()) continue;
    if (before.empty() || now.setting == nullptr || !now.setting->option->has(kLeavesTallies))
      return {words};
    change.outdated.push_back(now.study);
  }
  return change;
}

std::string encode_observations(const Observations& now, const std::string& saved) {
  Facts facts = decode_fingerprint(saved);
  for (const auto& [key, observation] : now) {
    std::string& bytes = facts[key];
    if (bytes.size() < observation.bytes.size()) bytes += observation.bytes.substr(bytes.size());
  }
  return Encoder().dictionary(facts).bytes();
}

std::string disagreement(const Observations& now, const std::string& saved) {
  const auto agree = [](char a, char b) {
    return a == b || a == Observation::kUnknown || b == Observation::kUnknown;
  };
  Facts facts = decode_fingerprint(saved);
  for (const auto& [key, observation] : now) {
    const std::string& before = facts[key];
    const auto [here, there] = std::ranges::mismatch(observation.bytes, before, agree);
    if (here != observation.bytes.end() && there != before.end()) return observation.difference;
  }
  return "";
}

std::vector<std::string> job_names(const Study& study) {
  std::vector<std::string> names;
  std::map<std::string, std::uint64_t> uses;
  for (const Settings& point : study.grid) {
    Encoder name;
    name.text(study.name);
    for (const Setting& setting : study.settings) {
      if (setting.option->shapes_results() && setting.makes_grid()) {
        name.text(point.at(setting.key()).joined());
      }
    }
    // A grid over threads or engines repeats the same work on purpose, so each repeat gets its own
    // name.
    const std::uint64_t use = uses[name.bytes()]++;
    names.push_back(name.number(use).bytes());
  }
  return names;
}

std::string extents(const Study& study) {
  Encoder encoded;
  for (const Setting& setting : study.settings) {
    if (setting.option->effect == Effect::kExtent || setting.makes_grid()) {
      encoded.text(setting.key()).text(quoted_values(setting));
    }
  }
  for (const std::string& name : study.given_defaults()) encoded.text(name);
  for (const Job& job : study.jobs) {
    if (!job.other_inputs.empty()) encoded.number(checksum(job.other_inputs));
  }
  return encoded.bytes();
}

}  // namespace playout
