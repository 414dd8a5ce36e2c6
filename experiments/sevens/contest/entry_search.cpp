#include "experiments/sevens/contest/entry_search.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "base/encoding.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "experiments/run/results_folder.hpp"
#include "experiments/sevens/strategies/entry_folder.hpp"
#include "experiments/sevens/strategies/python_file.hpp"
#include "experiments/sevens/strategies/sources.hpp"

namespace playout {
namespace {

namespace fs = std::filesystem;

/// Returns the folder that `text` names, or nothing if it doesn't name a folder.
std::optional<fs::path> folder_named(std::string_view text, const ParseContext& context) {
  if (text.empty() || sevens_names().is_reserved(text) || !is_folder(context.absolute_path(text)))
    return {};
  return context.absolute_path(text);
}

Value search_folder(const fs::path& folder, const ParseContext& context) {
  // Results folders beside the entries are ignored, so that one run doesn't change the next run's
  // tables.
  const FolderFinds finds = find_entries(folder, context, [&](const fs::path& path) {
    return is_playout_output(path, context.results_folder);
  });
  EntryList list;
  std::map<std::string, Content> contents;
  for (const FolderFinds::Script& script : finds.scripts) {
    StrategyName& entry = list.entries.emplace_back(
        python_strategy(script.file, script.defines_entry ? kEntryFunction : "", context));
    entry.label = script.label;
    // Entries in the same folder share its files, so the files are listed only once.
    for (const Content& content : std::exchange(entry.contents, {}))
      contents[content.name] = content;
  }
  for (const FolderFinds::Leftover& leftover : finds.leftovers) {
    list.skipped.push_back({shown_from(folder, leftover.path), leftover.reason, leftover.path});
  }
  Value value{.text = folder, .parsed = std::move(list)};
  for (const auto& [name, content] : contents) value.contents.push_back(content);
  return value;
}

/// For an entry that the user names directly. A Python entry's label has no `.py`.
Value name_entry(std::string_view text, const ParseContext& context) {
  StrategyName name = sevens_names().parse(text, context);
  const auto* const entry = name.as<PythonFile>();
  if (entry != nullptr && name.alias.empty()) {
    const fs::path file = entry->file();
    name.label = file.filename() == kEntryFile ? file.parent_path().filename() : file.stem();
    if (!entry->function().empty()) {
      name.label += ":" + entry->function();
    }
    name.label += name.parameters_text();
  }
  return {.text = name.canonical(), .contents = name.contents, .parsed = EntryList{{name}}};
}

void make_labels_unique(std::vector<StrategyName>& entries) {
  std::vector<StrategyName> by_path = entries;
  label_apart(list_of(by_path, [](StrategyName& name) { return &name; }));
  for (const auto& longer :
       {list_of(by_path, &StrategyName::label), list_of(by_path, &StrategyName::canonical)}) {
    std::multiset<std::string> labels;
    for (const StrategyName& entry : entries) labels.insert(entry.label);
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (labels.count(entries[i].label) > 1) entries[i].label = longer[i];
    }
  }
}

/// Whether the entry uses a skipped file. That happens if the user also names the file directly, or
/// in a command.
bool uses_file(const StrategyName& name, const Skipped& file) {
  if (const auto* const entry = name.as<PythonFile>()) {
    return entry->file() == file.full_path;
  }
  return std::ranges::any_of(name.contents, [&](const Content& content) {
    return fs::path(content.name).lexically_normal() == file.full_path;
  });
}

}  // namespace

OptionType entries_type() {
  const auto parse = [](std::string_view text, const ParseContext& context) {
    const std::optional<fs::path> folder = folder_named(text, context);
    return folder ? search_folder(*folder, context) : name_entry(text, context);
  };
  const auto split = [](std::string_view text, const ParseContext& context) {
    std::vector<std::string> names =
        sevens_names().split_list(text, ',', context, [&](std::string_view part) {
          const std::optional<fs::path> folder = folder_named(trim(part), context);
          return folder ? !is_playout_output(*folder, context.results_folder)
                        : sevens_names().names_file(part, context);
        });
    std::erase(names, "");
    return names;
  };
  return {.placeholder = "PATH", .parse = parse, .split = split};
}

EntryList entries_in(const Setting& setting) {
  EntryList all;
  for (const Value& value : setting.values) {
    const auto& named = std::any_cast<const EntryList&>(value.parsed);
    for (const StrategyName& entry : named.entries) {
      if (!contains(all.entries, entry.canonical(), &StrategyName::canonical))
        all.entries.push_back(entry);
    }
    append_all(all.skipped, named.skipped);
  }
  std::erase_if(all.skipped, [&](const Skipped& file) {
    return std::ranges::any_of(all.entries,
                               [&](const auto& entry) { return uses_file(entry, file); });
  });
  // The names in old archives are mostly Latin-1.
  for (StrategyName& entry : all.entries) {
    if (is_utf8_text(entry.label)) continue;
    const std::string bytes = std::exchange(entry.label, "");
    convert_to_utf8(bytes, "latin1", "", [&](std::string_view text) { entry.label += text; });
  }
  make_labels_unique(all.entries);
  return all;
}

}  // namespace playout
