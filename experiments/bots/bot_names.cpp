#include "experiments/bots/bot_names.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/text.hpp"
#include "experiments/process/child.hpp"

namespace playout {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kExec = "exec:";
constexpr std::string_view kThen = " && ";
constexpr auto kNowhere = std::string_view::npos;

/// A path that can't be examined, such as one that is too long, counts as missing.
fs::file_status status_of(const fs::path& path) {
  std::error_code ignored;
  return fs::status(path, ignored);
}

bool is_python_file(std::string_view text) { return lower_case(text).ends_with(".py"); }

/// The function is empty unless the text is `FILE.py:FUNCTION`.
PythonEntry cut_function(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  if (colon == kNowhere || !is_python_file(text.substr(0, colon)) ||
      text.find('/', colon) != kNowhere) {
    return {std::string(text)};
  }
  return {std::string(text.substr(0, colon)), std::string(text.substr(colon + 1))};
}

fs::path full_path(const std::string& folder, const std::string& path) {
  const fs::path full = absolute(fs::path(folder) / path / ".").lexically_normal();
  return full.parent_path();
}

/// A command's standard spelling is `exec:cd FOLDER && COMMAND`.
struct PlacedCommand {
  std::string folder;
  std::string command;
};

PlacedCommand cut_folder(std::string_view text) {
  const std::string_view whole = trim(trim(text).substr(kExec.size()));
  if (!whole.starts_with("cd /") && !whole.starts_with("cd '/")) return {"", std::string(whole)};
  std::string folder;
  bool is_quoted = false;
  for (std::size_t at = 3; at < whole.size(); ++at) {
    if (!is_quoted && whole.substr(at).starts_with(kThen)) {
      return {folder, std::string(whole.substr(at + kThen.size()))};
    }
    if (whole[at] == '\'') {
      is_quoted = !is_quoted;
    } else {
      if (!is_quoted && whole[at] == '\\' && at + 1 < whole.size()) ++at;
      folder += whole[at];
    }
  }
  return {"", std::string(whole)};
}

std::string standard_command(std::string_view text, const std::string& folder) {
  const PlacedCommand placed = cut_folder(text);
  if (placed.command.empty()) throw InputError("exec: needs a command, as in 'exec:node bot.js'");
  if (!placed.folder.empty())
    return std::string(kExec).append(trim(trim(text).substr(kExec.size())));
  return fmt::format("{}cd {}{}{}", kExec, shell_word(full_path(folder, ".").string()), kThen,
                     placed.command);
}

[[noreturn]] void refuse_missing(const fs::path& path) {
  std::vector<std::string> neighbours;
  std::error_code ignored;
  for (const auto& file : fs::directory_iterator(path.parent_path(), ignored)) {
    neighbours.push_back(file.path().filename());
  }
  std::ranges::sort(neighbours);
  const std::string hint = suggest(path.filename().string(), neighbours);
  throw InputError("there is no file or folder " + quote(path.string()) +
                   (hint.starts_with("did you") ? "; " + hint : ""));
}

/// The last `parts` parts of a path.
std::string label_of(const std::string& name, std::size_t parts) {
  if (names_command(name)) return parts > 1 ? name : std::string(kExec) + cut_folder(name).command;
  if (!name.starts_with('/')) return name;
  if (fs::path(cut_function(name).file).filename() == kEntryFile) ++parts;
  std::size_t slash = name.size();
  for (; parts > 0 && slash > 0; --parts) slash = name.rfind('/', slash - 1);
  return parts > 0 ? name : name.substr(slash + 1);
}

/// Bounded, since an entry may lie in a home folder.
void add_python_files(const fs::path& folder, int depth, std::vector<std::string>& files) {
  std::error_code ignored;
  for (const auto& file : fs::directory_iterator(folder, ignored)) {
    const std::string name = file.path().filename();
    if (name.starts_with('.')) continue;
    if (file.is_regular_file(ignored) && is_python_file(name)) files.push_back(file.path());
    if (depth > 0 && file.is_directory(ignored)) add_python_files(file, depth - 1, files);
  }
}

}  // namespace

bool names_command(std::string_view text) { return lower_case(trim(text)).starts_with(kExec); }

bool looks_like_bot(std::string_view text) {
  return names_command(text) || text.find('/') != kNowhere ||
         is_python_file(cut_function(trim(text)).file);
}

std::string standard_bot_name(std::string_view text, const std::string& folder) {
  if (names_command(text)) return standard_command(text, folder);
  const PythonEntry entry = cut_function(trim(text));
  const fs::path path = full_path(folder, entry.file);
  const fs::file_status status = status_of(path);
  if (!exists(status)) refuse_missing(path);
  if (is_directory(status)) {
    if (is_regular_file(status_of(path / kEntryFile))) return path;
    throw InputError(fmt::format("the folder {} holds no {}; name the entry's file",
                                 quote(path.string()), kEntryFile));
  }
  if (!is_python_file(path.string())) {
    throw InputError(quote(path.string()) + " is not a .py file; a program is named exec:COMMAND");
  }
  const bool is_usual = entry.function.empty() || entry.function == kEntryFunction;
  return is_usual ? path.string() : path.string() + ":" + entry.function;
}

std::vector<std::string> split_strategies(std::string_view text, char separator,
                                          const std::string& folder) {
  const auto is_there = [&](std::string_view piece) {
    return exists(status_of(fs::path(folder) / cut_function(trim(piece)).file));
  };
  std::vector<std::string> names;
  while (!names_command(text)) {
    const std::size_t first_end = text.find(separator);
    if (first_end == kNowhere) break;
    std::size_t end = text.size();
    while (end > first_end && !is_there(text.substr(0, end))) end = text.rfind(separator, end - 1);
    if (end == text.size()) break;
    names.emplace_back(trim(text.substr(0, end)));
    text.remove_prefix(end + 1);
  }
  names.emplace_back(trim(text));
  return names;
}

std::optional<PythonEntry> python_entry(const std::string& name) {
  if (names_command(name)) return std::nullopt;
  PythonEntry entry = cut_function(name);
  if (is_directory(status_of(entry.file))) entry.file = fs::path(entry.file) / kEntryFile;
  if (entry.function.empty()) entry.function = kEntryFunction;
  return entry;
}

std::string shell_command(const std::string& name) { return name.substr(kExec.size()); }

std::vector<std::string> bot_files(const std::string& name) {
  constexpr int kDeepestPackage = 2;
  std::vector<std::string> files;
  if (const std::optional<PythonEntry> entry = python_entry(name)) {
    files.push_back(entry->file);
    add_python_files(fs::path(entry->file).parent_path(), kDeepestPackage, files);
  } else {
    const PlacedCommand placed = cut_folder(name);
    // Cut at quotes alone too, for a quoted path with spaces. What follows `>` is written, not
    // read.
    const std::string command = placed.command.substr(0, placed.command.find('>'));
    for (const char* separators : {" \t'\"", "'\""}) {
      for (const std::string& word : split(command, separators)) {
        const fs::path path = fs::path(placed.folder) / word;
        if (is_regular_file(status_of(path))) files.push_back(path);
      }
    }
  }
  std::ranges::sort(files);
  files.erase(std::ranges::unique(files).begin(), files.end());
  return files;
}

std::vector<std::string> strategy_labels(const std::vector<std::string>& names) {
  std::vector<std::string> labels;
  for (const std::string& name : names) {
    std::size_t parts = 1;
    const auto clashes = [&](const std::string& other) {
      return other != name && label_of(other, parts) == label_of(name, parts);
    };
    while (label_of(name, parts) != name && std::ranges::any_of(names, clashes)) ++parts;
    labels.push_back(label_of(name, parts));
  }
  return labels;
}

}  // namespace playout
