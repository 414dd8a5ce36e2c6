#include "experiments/sevens/strategies/entry_folder.hpp"

#include <algorithm>
#include <fstream>
#include <optional>
#include <set>

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "experiments/sevens/strategies/source_files.hpp"
#include "experiments/sevens/strategies/strategy_name.hpp"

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

class Search {
 public:
  Search(fs::path root, bool is_one_entry, std::function<bool(const fs::path&)> is_ignored)
      : root_(std::move(root)), is_one_entry_(is_one_entry), is_ignored_(std::move(is_ignored)) {}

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
        !is_file(folder / kEntryFile) && has_entry_function(folder / "__init__.py");
    const fs::path main_file = folder / (is_package ? "__init__.py" : kEntryFile);
    if (is_file(main_file) && (is_entrants(folder) || is_package || finds.scripts.size() == 1)) {
      for (const FolderFinds::Script& script : finds.scripts) {
        if (script.file == main_file || is_package) continue;
        finds.leftovers.push_back(
            {script.file, "yields to " + shown_from(root_, main_file), false});
      }
      finds.scripts = {{main_file, folder.filename()}};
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
      return script.file.filename() == kEntryFile || has_entry_function(script.file);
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
    if (const std::optional<Objection> objection = objection_to(path)) {
      finds.leftovers.push_back({path, objection->reason, objection->may_be_helper});
    } else if (is_folder(path)) {
      const FolderFinds inner = look_in(path);
      append_all(finds.scripts, inner.scripts);
      append_all(finds.leftovers, inner.leftovers);
    } else {
      finds.scripts.push_back({path, path.stem()});
    }
  }

  fs::path root_;
  bool is_one_entry_;
  std::function<bool(const fs::path&)> is_ignored_;
  std::set<fs::path> seen_;
};

}  // namespace

FolderFinds find_entries(const fs::path& root, bool is_one_entry,
                         const std::function<bool(const fs::path&)>& is_ignored) {
  return Search(root, is_one_entry, is_ignored).look_in(root);
}

}  // namespace playout
