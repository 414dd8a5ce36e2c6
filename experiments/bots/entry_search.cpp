#include "experiments/bots/entry_search.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <set>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/bots/bot_names.hpp"
#include "experiments/bots/strategy_names.hpp"
#include "sim/sevens/strategies/built_in.hpp"

namespace playout {
namespace {

namespace fs = std::filesystem;

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return is_directory(path, ignored);
}

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return is_regular_file(path, ignored);
}

std::string extension_of(const fs::path& path) { return lower_case(path.extension().string()); }

/// Whether a line defines, assigns or imports the entry's function. A harness that imports it from
/// the entry's own module doesn't count.
bool binds_entry_function(std::string_view line) {
  std::vector<std::string> words = split(line.substr(0, line.find('#')), " \t(),:=");
  std::erase(words, "");
  if (words.empty()) return false;
  if (words[0] == kEntryFunction) {
    return trim(line.substr(line.find(kEntryFunction) + kEntryFunction.size()))
               .find_first_of("=:") == 0;
  }
  if (words.size() < 2) return false;
  if (words[0] == "def") return words[1] == kEntryFunction;
  return words[0] == "from" && words[1] != kEntryFunction &&
         std::ranges::count(words, kEntryFunction) > 0;
}

/// Why a file is no entry, or "" if it is one. A human_turn.py always is, so that what is wrong
/// with it shows on the leaderboard.
std::string objection_to(const fs::path& path) {
  if (!is_file(path)) return "is not a readable file";
  if (path.filename() == kEntryFile) return "";
  const std::string extension = extension_of(path);
  for (const char* archive : {".zip", ".tar", ".gz", ".tgz", ".7z", ".rar"}) {
    if (extension == archive) return "is an archive; unpack it";
  }
  if (extension != ".py") return "is not a .py file";

  std::ifstream file(path);
  if (!file) return "is not a readable file";
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::string likely;
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with(kByteOrderMark)) line.erase(0, kByteOrderMark.size());
    if (line.find('\0') != std::string::npos) return "is not UTF-8 text; save it as that";
    if (binds_entry_function(line)) return "";
    if (!line.starts_with("def ")) continue;
    const std::string function = split(line.substr(4), "(").front();
    if (suggest(function, {std::string(kEntryFunction)}).starts_with("did you")) likely = function;
  }
  return fmt::format("defines no {}{}", kEntryFunction,
                     likely.empty() ? "" : "; is " + quote(likely) + " a misspelling?");
}

/// Why a folder is not searched, or "".
std::string objection_to_folder(const fs::path& path) {
  if (path.filename() == "__MACOSX") return "holds an archiver's notes";
  if (path.filename() == "__pycache__") return "holds Python's cache";
  return is_file(path / "pyvenv.cfg") ? "is a virtual environment" : "";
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
  explicit Search(fs::path root) : root_(std::move(root)) {}

  /// A subfolder with a human_turn.py is one entry, whatever else it holds. The named folder may
  /// hold others beside it.
  Finds look_in(const fs::path& folder) {
    std::error_code error;
    if (!seen_.insert(canonical(folder, error)).second) {
      return {.leftovers = {{folder, "is a link to a folder that was already searched"}}};
    }
    Finds finds;
    for (const fs::path& path : contents(folder, error)) add(path, finds);
    if (error) finds.leftovers.push_back({folder, "can't be read: " + error.message()});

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
  static std::set<fs::path> contents(const fs::path& folder, std::error_code& error) {
    const fs::directory_iterator listing(folder, error);
    return {begin(listing), end(listing)};
  }

  void add(const fs::path& path, Finds& finds) {
    const bool holds_more = is_folder(path);
    std::string objection = "is hidden";
    if (!path.filename().string().starts_with('.')) {
      objection = holds_more ? objection_to_folder(path) : objection_to(path);
    }
    if (!objection.empty()) {
      // Somebody's entry, in a form that can't be played, must not pass for a neighbour's helper.
      const bool is_suspect = objection.find(';') != std::string::npos;
      finds.leftovers.push_back({path, objection, !is_suspect});
    } else if (holds_more) {
      const Finds inner = look_in(path);
      std::ranges::copy(inner.scripts, std::back_inserter(finds.scripts));
      std::ranges::copy(inner.leftovers, std::back_inserter(finds.leftovers));
    } else {
      finds.scripts.push_back({path, path.stem()});
    }
  }

  fs::path root_;
  std::set<fs::path> seen_;
};

/// Python entries that were named one by one lose their `.py`.
std::string short_label(const std::string& name) {
  if (!names_bot(name) || names_command(name)) return strategy_labels({name}).front();
  const PythonEntry entry = *python_entry(name);
  const fs::path file = entry.file;
  const std::string label =
      file.filename() == kEntryFile ? file.parent_path().filename() : file.stem();
  return entry.function == kEntryFunction ? label : label + ":" + entry.function;
}

void tell_apart(std::vector<ContestEntry>& entries) {
  std::vector<std::string> names(entries.size());
  std::ranges::transform(entries, names.begin(), &ContestEntry::strategy);
  const std::vector<std::string> longer = strategy_labels(names);
  for (const std::vector<std::string>* labels : {&longer, &std::as_const(names)}) {
    const std::vector<ContestEntry> before = entries;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (std::ranges::count(before, before[i].label, &ContestEntry::label) > 1) {
        entries[i].label = (*labels)[i];
      }
    }
  }
}

bool names_folder(const std::string& name) { return name.starts_with('/') && is_folder(name); }

/// A file may be passed over in its folder, and yet enter by its own name or in a command.
std::set<fs::path> files_named_by(const std::vector<std::string>& names) {
  std::set<fs::path> files;
  for (const std::string& name : names) {
    if (names_command(name)) {
      for (const fs::path file : bot_files(name)) files.insert(file.lexically_normal());
    } else {
      files.insert(names_bot(name) ? python_entry(name)->file : name);
    }
  }
  return files;
}

}  // namespace

Type entries_type() {
  Type type = strategy_list_type();
  type.placeholder = "PATH";
  type.standardise = [](std::string_view text, const std::string& folder) -> std::string {
    const fs::path path = absolute(fs::path(folder) / text / ".").lexically_normal().parent_path();
    const bool is_built_in = std::ranges::count(sevens::built_in_strategies(), lower_case(text),
                                                &sevens::BuiltIn::name) > 0;
    if (!text.empty() && !is_built_in && is_folder(path)) return path;
    return strategy_type().standardise(text, folder);
  };
  type.input_files = [](const std::string& name) {
    std::set<std::string> files;
    for (const ContestEntry& entry : find_entries({name}).entries) {
      for (const std::string& file : strategy_type().input_files(entry.strategy))
        files.insert(file);
    }
    return std::vector(files.begin(), files.end());
  };
  return type;
}

Field find_entries(const std::vector<std::string>& names) {
  Field field;
  const std::set<fs::path> named_files = files_named_by(names);
  const auto enter = [&](const std::string& label, const std::string& strategy) {
    if (std::ranges::count(field.entries, strategy, &ContestEntry::strategy) > 0) return;
    field.entries.push_back({label, strategy});
  };
  for (const std::string& name : names) {
    if (!names_folder(name)) {
      enter(short_label(name), name);
      continue;
    }
    Search search(name);
    const Finds finds = search.look_in(name);
    for (const Finds::Script& script : finds.scripts) enter(script.label, script.file);
    for (const Finds::Leftover& leftover : finds.leftovers) {
      if (named_files.contains(leftover.path)) continue;
      field.skipped.push_back({search.shown(leftover.path), leftover.reason});
    }
  }
  tell_apart(field.entries);
  return field;
}

}  // namespace playout
