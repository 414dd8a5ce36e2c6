#include "experiments/sevens/entry_search.hpp"

#include <algorithm>
#include <fstream>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "base/system.hpp"
#include "base/text.hpp"
#include "experiments/run/results_folder.hpp"
#include "experiments/sevens/strategies/source_files.hpp"
#include "experiments/sevens/strategy_options.hpp"

namespace playout {
namespace {

namespace fs = std::filesystem;

/// Why something is no entry.
struct Objection {
  std::string reason;
  /// False for what looks like somebody's entry, in a form that can't be played: that must not pass
  /// for a neighbour's helper.
  bool may_be_helper = true;
};

/// A human_turn.py is always an entry, so that what is wrong with it shows on the leaderboard.
std::optional<Objection> objection_to_file(const fs::path& path) {
  if (!is_file(path)) return Objection{"is not a readable file"};
  if (path.filename() == kEntryFile) return std::nullopt;
  const std::string extension = lower_case(path.extension().string());
  for (const char* archive : {".zip", ".tar", ".gz", ".tgz", ".7z", ".rar"}) {
    if (extension == archive) return Objection{"is an archive; unpack it", false};
  }
  if (const FileKind kind = file_kind_of(extension);
      kind == FileKind::kCpp || kind == FileKind::kLibrary) {
    return Objection{"would run inside playout, with no limits; to enter it, name the file itself"};
  }
  if (extension != ".py") return Objection{"is not a .py file"};

  std::ifstream file(path);
  if (!file) return Objection{"is not a readable file"};
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::string likely;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(kByteOrderMark)) line.erase(0, kByteOrderMark.size());
    if (line.find('\0') != std::string::npos)
      return Objection{"is not UTF-8 text; save it as that", false};
    if (binds_entry_function(line)) return std::nullopt;
    if (!line.starts_with("def ")) continue;
    const std::string function = split(line.substr(4), "(").front();
    if (nearest_word(function, {std::string(kEntryFunction)})) likely = function;
  }
  if (has_fast_form(path)) return std::nullopt;
  return Objection{fmt::format("defines no {}{}", kEntryFunction,
                               likely.empty() ? "" : "; is " + quote(likely) + " a misspelling?"),
                   likely.empty()};
}

std::optional<Objection> objection_to(const fs::path& path) {
  if (path.filename().string().starts_with('.')) return Objection{"is hidden"};
  if (!is_folder(path)) return objection_to_file(path);
  if (path.filename() == "__MACOSX") return Objection{"holds an archiver's notes"};
  if (path.filename() == "__pycache__") return Objection{"holds Python's cache"};
  if (is_file(path / "pyvenv.cfg")) return Objection{"is a virtual environment"};
  return std::nullopt;
}

/// What lies in and below one folder.
struct Finds {
  struct Script {
    fs::path file;
    std::string label;
  };
  struct Leftover {
    fs::path path;
    std::string reason;
    /// Whether it is plainly part of an entry, if one lies beside or above it.
    bool may_be_part = true;
  };

  std::vector<Script> scripts;
  std::vector<Leftover> leftovers;
};

class Search {
 public:
  Search(fs::path root, std::string results_folder)
      : root_(std::move(root)), results_folder_(std::move(results_folder)) {}

  /// A subfolder with a human_turn.py is one entry, whatever else it holds. The named folder may
  /// hold others beside it.
  Finds look_in(const fs::path& folder) {
    std::error_code error;
    if (!seen_.insert(canonical(folder, error)).second) {
      return {.leftovers = {{folder, "is a link to a folder that was already searched"}}};
    }
    Finds finds;
    const fs::directory_iterator listing(folder, error);
    for (const fs::path& path : std::set<fs::path>(begin(listing), end(listing))) add(path, finds);
    if (error) finds.leftovers.push_back({folder, "can't be read: " + error.message()});

    drop_helpers(folder, finds);
    const fs::path main_file = folder / kEntryFile;
    if (is_file(main_file) && (folder != root_ || finds.scripts.size() == 1)) {
      for (const Finds::Script& script : finds.scripts) {
        if (script.file == main_file) continue;
        finds.leftovers.push_back({script.file, "yields to " + shown(main_file), false});
      }
      finds.scripts = {{main_file, folder.filename()}};
      std::erase_if(finds.leftovers, std::mem_fn(&Finds::Leftover::may_be_part));
    } else if (folder != root_ && finds.scripts.size() == 1) {
      finds.scripts.front().label = folder.filename();
    }
    if (folder != root_ && finds.scripts.empty() && finds.leftovers.empty()) {
      finds.leftovers.push_back({folder, "is an empty folder"});
    }
    return finds;
  }

  std::string shown(const fs::path& path) const {
    return path.lexically_relative(root_.parent_path());
  }

 private:
  /// In one entrant's folder, a file with `rank` or `score_cards` may only serve a `human_turn`.
  void drop_helpers(const fs::path& folder, Finds& finds) const {
    const auto plays_turns = [](const Finds::Script& script) {
      return script.file.filename() == kEntryFile || has_entry_function(script.file);
    };
    const auto turn_players = std::ranges::count_if(finds.scripts, plays_turns);
    if (turn_players != 1 || (folder == root_ && !is_file(folder / kEntryFile))) return;
    for (const Finds::Script& script : finds.scripts) {
      if (plays_turns(script)) continue;
      finds.leftovers.push_back({script.file, fmt::format("defines no {}", kEntryFunction)});
    }
    std::erase_if(finds.scripts, std::not_fn(plays_turns));
  }

  void add(const fs::path& path, Finds& finds) {
    // Results come and go beside the entries, and must not change the next run's tables.
    if (is_playout_output(path, results_folder_)) return;
    if (const std::optional<Objection> objection = objection_to(path)) {
      finds.leftovers.push_back({path, objection->reason, objection->may_be_helper});
    } else if (is_folder(path)) {
      const Finds inner = look_in(path);
      append_all(finds.scripts, inner.scripts);
      append_all(finds.leftovers, inner.leftovers);
    } else {
      finds.scripts.push_back({path, path.stem()});
    }
  }

  fs::path root_;
  std::string results_folder_;
  std::set<fs::path> seen_;
};

/// The folder of entries that `text` names, if it does.
std::optional<fs::path> folder_named(std::string_view text, const ParseContext& context) {
  if (text.empty() || names_built_in(text) || !is_folder(context.absolute_path(text))) return {};
  return context.absolute_path(text);
}

Value search_folder(const fs::path& folder, const ParseContext& context) {
  Search search(folder, context.results_folder);
  const Finds finds = search.look_in(folder);
  EntryList list;
  std::map<std::string, Content> contents;
  for (const Finds::Script& script : finds.scripts) {
    StrategyName& entry =
        list.entries.emplace_back(parse_strategy_name(script.file.string(), context));
    entry.label = script.label;
    // Entries that share a folder share its files, which are listed once for them all.
    for (const Content& content : std::exchange(entry.contents, {}))
      contents[content.name] = content;
  }
  for (const Finds::Leftover& leftover : finds.leftovers) {
    list.skipped.push_back({search.shown(leftover.path), leftover.reason, leftover.path});
  }
  Value value{.text = folder, .parsed = std::move(list)};
  for (const auto& [name, content] : contents) value.contents.push_back(content);
  return value;
}

/// Python entries that are named one by one lose their `.py`.
Value name_entry(std::string_view text, const ParseContext& context) {
  StrategyName name = parse_player(text, context);
  const auto* const entry = std::get_if<PythonFunction>(&name.source);
  if (entry != nullptr && name.alias.empty()) {
    const fs::path file = entry->file;
    name.label = file.filename() == kEntryFile ? file.parent_path().filename() : file.stem();
    if (!entry->function.empty() && entry->function != kEntryFunction) {
      name.label += ":" + entry->function;
    }
    name.label += name.parameters_text();
  }
  return {.text = name.canonical(), .contents = name.contents, .parsed = EntryList{{name}}};
}

void tell_apart(std::vector<StrategyName>& entries) {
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

/// A file may be passed over in its folder, and yet enter by its own name or in a command.
bool enters(const StrategyName& name, const Skipped& file) {
  if (const auto* const entry = std::get_if<PythonFunction>(&name.source)) {
    return entry->file == file.full_path;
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
    std::vector<std::string> names = split_strategies(text, ',', [&](std::string_view part) {
      const std::optional<fs::path> folder = folder_named(trim(part), context);
      return folder ? !is_playout_output(*folder, context.results_folder)
                    : names_strategy_file(part, context);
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
    return std::ranges::any_of(all.entries, [&](const auto& entry) { return enters(entry, file); });
  });
  tell_apart(all.entries);
  return all;
}

}  // namespace playout
