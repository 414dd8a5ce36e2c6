#include "experiments/sevens/strategies/entry_folder.hpp"

#include <algorithm>
#include <fstream>
#include <optional>
#include <set>

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "experiments/plugins/source_files.hpp"
#include "experiments/process/python.hpp"

namespace playout {
namespace {

namespace fs = std::filesystem;

/// Why a file is not an entry.
struct Objection {
  std::string reason;
  /// False for what looks like somebody's entry in a form that can't be played. It is then listed
  /// as skipped even if it lies in another entry's folder.
  bool may_be_helper = true;
};

/// An entry's helper file may define an unrelated `rank`, so a ranking must take `card` and a
/// second argument.
bool is_fast_form(const Definition& found) {
  if (!found.is_global || !found.arguments) return false;
  const std::vector<std::string>& arguments = *found.arguments;
  return found.name == "score_cards" ||
         (found.name == "rank" && arguments.size() > 1 && arguments.front() == "card");
}

/// A `human_turn` inside a class counts, so that what is wrong with it shows on the leaderboard.
std::optional<Objection> objection_to_code(const Definitions& definitions) {
  if (!definitions) return Objection{"is not UTF-8 text; save it as that", false};
  std::string likely;
  for (const Definition& found : *definitions) {
    if (found.name == kEntryFunction || is_fast_form(found)) return std::nullopt;
    if (found.is_global && found.arguments && nearest_word(found.name, {kEntryFunction}))
      likely = found.name;
  }
  return Objection{fmt::format("defines no {}{}", kEntryFunction,
                               likely.empty() ? "" : "; is " + quote(likely) + " a misspelling?"),
                   likely.empty()};
}

std::optional<Objection> objection_to_file(const fs::path& path) {
  if (!is_file(path)) return Objection{"is not a readable file"};
  const std::string extension = lower_case(path.extension().string());
  for (const char* archive : {".zip", ".tar", ".gz", ".tgz", ".7z", ".rar"}) {
    if (extension == archive) return Objection{"is an archive; unpack it", false};
  }
  if (const FileKind kind = file_kind_of(extension);
      kind == FileKind::kCpp || kind == FileKind::kLibrary) {
    return Objection{"would run inside playout, with no limits; to enter it, name the file itself"};
  }
  if (extension != ".py") return Objection{"is not a .py file"};
  if (!std::ifstream(path)) return Objection{"is not a readable file"};
  return std::nullopt;
}

std::optional<Objection> objection_to(const fs::path& path) {
  if (path.filename().string().starts_with('.')) return Objection{"is hidden"};
  if (!is_folder(path)) return objection_to_file(path);
  if (path.filename() == "__MACOSX") return Objection{"holds an archiver's notes"};
  if (path.filename() == "__pycache__") return Objection{"holds Python's cache"};
  if (is_file(path / "pyvenv.cfg")) return Objection{"is a virtual environment"};
  return std::nullopt;
}

class Search {
 public:
  Search(fs::path root, bool is_one_entry, const ParseContext& context,
         std::function<bool(const fs::path&)> is_ignored)
      : root_(std::move(root)),
        is_one_entry_(is_one_entry),
        is_ignored_(std::move(is_ignored)),
        reader_(context.find_python ? context.find_python
                                    : [] { return PythonFinder({}).find("numpy", "").path; }) {}

  /// A subfolder with a human_turn.py is one entry, whatever else it holds. The named folder may
  /// hold others beside it.
  FolderFinds look_in(const fs::path& folder) {
    std::error_code error;
    if (!seen_.insert(canonical(folder, error)).second) {
      return {.leftovers = {{folder, "is a link to a folder that was already searched"}}};
    }
    FolderFinds finds;
    const fs::directory_iterator listing(folder, error);
    for (const fs::path& path : std::set<fs::path>(begin(listing), end(listing))) add(path, finds);
    if (error) finds.leftovers.push_back({folder, "can't be read: " + error.message()});

    drop_helpers(folder, finds);
    // A package may offer its entry as a whole.
    const bool is_package =
        !is_file(folder / kEntryFile) && defines_entry(reader_.read(folder / "__init__.py"));
    const fs::path main_file = folder / (is_package ? "__init__.py" : kEntryFile);
    if (is_file(main_file) && (is_entrants(folder) || is_package || finds.scripts.size() == 1)) {
      for (const FolderFinds::Script& script : finds.scripts) {
        if (script.file == main_file || is_package) continue;
        finds.leftovers.push_back(
            {script.file, "yields to " + shown_from(root_, main_file), false});
      }
      finds.scripts = {{main_file, folder.filename(), defines_entry(reader_.read(main_file))}};
      std::erase_if(finds.leftovers, std::mem_fn(&FolderFinds::Leftover::may_be_part));
    } else if (is_entrants(folder) && finds.scripts.size() == 1) {
      finds.scripts.front().label = folder.filename();
    }
    if (is_entrants(folder) && finds.scripts.empty() && finds.leftovers.empty()) {
      finds.leftovers.push_back({folder, "is an empty folder"});
    }
    return finds;
  }

 private:
  bool is_entrants(const fs::path& folder) const { return is_one_entry_ || folder != root_; }

  /// In one entrant's folder, a file with `rank` or `score_cards` may only serve a `human_turn`.
  void drop_helpers(const fs::path& folder, FolderFinds& finds) const {
    const auto plays_turns = [](const FolderFinds::Script& script) {
      return script.file.filename() == kEntryFile || script.defines_entry;
    };
    const auto turn_players = std::ranges::count_if(finds.scripts, plays_turns);
    if (turn_players != 1 || (!is_entrants(folder) && !is_file(folder / kEntryFile))) return;
    for (const FolderFinds::Script& script : finds.scripts) {
      if (plays_turns(script)) continue;
      finds.leftovers.push_back({script.file, fmt::format("defines no {}", kEntryFunction)});
    }
    std::erase_if(finds.scripts, std::not_fn(plays_turns));
  }

  void add(const fs::path& path, FolderFinds& finds) {
    if (is_ignored_ && is_ignored_(path)) return;
    std::optional<Objection> objection = objection_to(path);
    const Definitions definitions = objection ? std::nullopt : reader_.read(path);
    // A human_turn.py is always an entry, so that what is wrong with it shows on the leaderboard.
    if (!objection && !is_folder(path) && path.filename() != kEntryFile)
      objection = objection_to_code(definitions);
    if (objection) {
      finds.leftovers.push_back({path, objection->reason, objection->may_be_helper});
    } else if (is_folder(path)) {
      const FolderFinds inner = look_in(path);
      append_all(finds.scripts, inner.scripts);
      append_all(finds.leftovers, inner.leftovers);
    } else {
      finds.scripts.push_back({path, path.stem(), defines_entry(definitions)});
    }
  }

  fs::path root_;
  bool is_one_entry_;
  std::function<bool(const fs::path&)> is_ignored_;
  PythonReader reader_;
  std::set<fs::path> seen_;
};

}  // namespace

bool defines_entry(const Definitions& definitions) {
  return definitions && std::ranges::any_of(*definitions, [](const Definition& found) {
           return found.is_global && found.name == kEntryFunction;
         });
}

FolderFinds find_entries(const fs::path& root, const ParseContext& context,
                         const std::function<bool(const fs::path&)>& is_ignored) {
  return Search(root, false, context, is_ignored).look_in(root);
}

std::vector<std::string> entry_files_in(const fs::path& folder, const ParseContext& context) {
  if (is_file(folder / kEntryFile)) return {folder / kEntryFile};
  return list_of(Search(folder, true, context, {}).look_in(folder).scripts,
                 [](const FolderFinds::Script& script) { return script.file.string(); });
}

}  // namespace playout
