#include "experiments/sevens/strategy_name.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "base/checksum.hpp"
#include "base/input_error.hpp"
#include "base/lists.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "experiments/config/config_text.hpp"
#include "experiments/config/numbers.hpp"
#include "experiments/process/child.hpp"

namespace playout {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kExec = "exec:";
constexpr std::string_view kThen = " && ";
constexpr auto kNowhere = std::string_view::npos;

bool is_command(std::string_view text) { return lower_case(trim(text)).starts_with(kExec); }
bool is_python_file(std::string_view text) { return lower_case(text).ends_with(".py"); }
bool is_policy_file(std::string_view text) { return lower_case(text).ends_with(".policy"); }

// Built-in strategies and policies.

void set_parameter(const sevens::BuiltIn& strategy, std::string_view assignment,
                   sevens::OptionValues& values) {
  const auto names = list_of(strategy.options, &sevens::StrategyOption::name);
  if (names.empty()) throw InputError(strategy.name + " takes no options");

  const std::vector<std::string> sides = split(assignment, "=");
  if (sides.size() != 2) {
    throw InputError(fmt::format("{} is not an option and its value, as in {}:{}={}",
                                 quote(assignment), strategy.name, names.front(),
                                 strategy.options.front().default_value));
  }
  const std::string key = canonical_key(sides[0]);
  const auto option = std::ranges::find(strategy.options, key, &sevens::StrategyOption::name);
  if (option == strategy.options.end()) {
    throw InputError(
        fmt::format("{} has no option {}; {}", strategy.name, quote(key), suggest(key, names)));
  }
  values[key] = at_place(strategy.name + ":" + key,
                         [&] { return parse_count(sides[1], option->least, option->most); });
}

StrategyName parse_built_in(std::string_view text) {
  const std::vector<std::string> parts = split(text, ":");
  if (lower_case(text) == "clairvoyant") return {Clairvoyant(), "clairvoyant"};
  const sevens::BuiltIn& strategy = sevens::find_built_in(parts.front());
  StrategyName name{
      .source = &strategy, .canonical = strategy.name, .contents = contents_of(strategy)};
  for (std::size_t i = 1; i < parts.size(); ++i) set_parameter(strategy, parts[i], name.parameters);
  for (const auto& [key, value] : name.parameters)
    name.canonical += fmt::format(":{}={}", key, value);
  return name;
}

StrategyName parse_policy_file(std::string_view text, const ParseContext& context) {
  const std::string path = context.absolute_path(text);
  return {.source = sevens::parse_policy(read_config_text(path, "a policy"), path),
          .canonical = path,
          .contents = {context.content_of(path)}};
}

// Commands. The canonical spelling is `exec:cd FOLDER && COMMAND`.

/// The folder and the command, or "" and the whole line if it starts with no change of folder.
std::pair<std::string, std::string> cut_folder(std::string_view line) {
  if (!line.starts_with("cd /") && !line.starts_with("cd '/")) return {"", std::string(line)};
  std::string folder;
  bool is_quoted = false;
  for (std::size_t at = 3; at < line.size(); ++at) {
    if (!is_quoted && line.substr(at).starts_with(kThen)) {
      return {folder, std::string(line.substr(at + kThen.size()))};
    }
    if (line[at] == '\'') {
      is_quoted = !is_quoted;
    } else {
      if (!is_quoted && line[at] == '\\' && at + 1 < line.size()) ++at;
      folder += line[at];
    }
  }
  return {"", std::string(line)};
}

StrategyName parse_command(std::string_view text, const ParseContext& context) {
  std::string line(trim(text.substr(kExec.size())));
  auto [folder, command] = cut_folder(line);
  if (command.empty()) throw InputError("exec: needs a command, as in 'exec:node bot.js'");
  if (folder.empty()) {
    folder = context.absolute_path(".");
    line = fmt::format("cd {}{}{}", shell_word(folder), kThen, command);
  }
  // Cut at quotes alone too, for a quoted path with spaces. What follows `>` is written, not read.
  std::set<std::string> files;
  for (const char* separators : {" \t'\"", "'\""}) {
    for (const std::string& word : split(command.substr(0, command.find('>')), separators)) {
      const fs::path path = fs::path(folder) / word;
      if (is_file(path)) files.insert(path);
    }
  }
  return {.source = ShellCommand{command, line},
          .canonical = std::string(kExec) + line,
          .contents = list_of(files, std::bind_front(&ParseContext::content_of, &context))};
}

// Python entries.

/// The function is empty unless the text is `FILE.py:FUNCTION`.
PythonEntry cut_function(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  if (colon == kNowhere || !is_python_file(text.substr(0, colon)) ||
      text.find('/', colon) != kNowhere) {
    return {std::string(text)};
  }
  return {std::string(text.substr(0, colon)), std::string(text.substr(colon + 1))};
}

[[noreturn]] void refuse_missing(const fs::path& path) {
  std::vector<std::string> neighbours;
  std::error_code ignored;
  for (const auto& file : fs::directory_iterator(path.parent_path(), ignored)) {
    neighbours.push_back(file.path().filename());
  }
  std::ranges::sort(neighbours);
  const std::optional<std::string> meant = nearest_word(path.filename().string(), neighbours);
  throw InputError("there is no file or folder " + quote(path.string()) +
                   (meant ? "; did you mean " + quote(*meant) + "?" : ""));
}

/// Bounded, since an entry may lie in a home folder.
void add_python_files(const fs::path& folder, int depth, std::set<std::string>& files) {
  std::error_code ignored;
  for (const auto& file : fs::directory_iterator(folder, ignored)) {
    const std::string name = file.path().filename();
    if (name.starts_with('.')) continue;
    if (file.is_regular_file(ignored) && is_python_file(name)) files.insert(file.path());
    if (depth > 0 && file.is_directory(ignored)) add_python_files(file, depth - 1, files);
  }
}

StrategyName parse_python_entry(std::string_view text, const ParseContext& context) {
  constexpr int kDeepestPackage = 2;
  auto [file, function] = cut_function(text);
  const fs::path path = context.absolute_path(file);
  if (!is_present(path)) refuse_missing(path);
  file = is_folder(path) ? path / kEntryFile : path;
  if (is_folder(path) && !is_file(file)) {
    throw InputError(fmt::format("the folder {} holds no {}; name the entry's file",
                                 quote(path.string()), kEntryFile));
  }
  if (!is_python_file(file)) {
    throw InputError(quote(file) + " is not a .py file; a program is named exec:COMMAND");
  }
  if (function.empty() || is_folder(path)) function = kEntryFunction;
  std::set<std::string> files = {file};
  add_python_files(fs::path(file).parent_path(), kDeepestPackage, files);
  return {.source = PythonEntry{file, function},
          .canonical = path.string() + (function == kEntryFunction ? "" : ":" + function),
          .contents = list_of(files, std::bind_front(&ParseContext::content_of, &context))};
}

StrategyName parse_unlabelled(std::string_view text, const ParseContext& context) {
  if (is_command(text)) return parse_command(text, context);
  if (is_policy_file(text)) return parse_policy_file(text, context);
  const bool is_path =
      text.find('/') != kNowhere || is_python_file(cut_function(text).file) ||
      (!text.empty() && !names_built_in(text) && is_present(context.absolute_path(text)));
  return is_path ? parse_python_entry(text, context) : parse_built_in(text);
}

/// With the last `parts` parts of a path.
std::string label_of(const StrategyName& name, std::size_t parts) {
  const std::string& whole = name.canonical;
  if (const auto* const shell = std::get_if<ShellCommand>(&name.source)) {
    return parts > 1 ? whole : std::string(kExec) + shell->command;
  }
  if (fs::path(cut_function(whole).file).filename() == kEntryFile) ++parts;
  std::size_t slash = whole.starts_with('/') ? whole.size() : 0;
  for (; parts > 0 && slash > 0; --parts) slash = whole.rfind('/', slash - 1);
  return parts > 0 ? whole : whole.substr(slash + 1);
}

}  // namespace

StrategyName parse_strategy_name(std::string_view text, const ParseContext& context) {
  StrategyName name = parse_unlabelled(trim(text), context);
  name.label = label_of(name, 1);
  return name;
}

bool names_built_in(std::string_view text) {
  const std::string word = lower_case(split(text, ":").front());
  return word == "clairvoyant" ||
         contains(sevens::built_in_strategies(), word, &sevens::BuiltIn::name);
}

bool names_strategy_file(std::string_view text, const ParseContext& context) {
  const fs::path path = context.absolute_path(cut_function(trim(text)).file);
  if (is_folder(path)) return is_file(path / kEntryFile);
  return is_present(path) && (is_python_file(path.string()) || is_policy_file(path.string()));
}

std::vector<std::string> split_strategies(std::string_view text, char separator,
                                          const std::function<bool(std::string_view)>& is_path) {
  const auto is_one_name = [&](std::string_view part) {
    return !std::ranges::all_of(split(part, {&separator, 1}), names_built_in) && is_path(part);
  };
  std::vector<std::string> names;
  while (!is_command(text)) {
    const std::size_t first_end = text.find(separator);
    if (first_end == kNowhere) break;
    std::size_t end = text.size();
    while (end > first_end && !is_one_name(text.substr(0, end)))
      end = text.rfind(separator, end - 1);
    if (end == text.size()) break;
    names.emplace_back(trim(text.substr(0, end)));
    text.remove_prefix(end + 1);
  }
  names.emplace_back(trim(text));
  return names;
}

void label_apart(const std::vector<StrategyName*>& names) {
  std::vector<StrategyName*> unlabelled = names;
  for (std::size_t parts = 1; !unlabelled.empty(); ++parts) {
    std::map<std::string, std::set<std::string>> bearers;
    for (const StrategyName* name : names) bearers[label_of(*name, parts)].insert(name->canonical);
    for (StrategyName* name : unlabelled) name->label = label_of(*name, parts);
    std::erase_if(unlabelled, [&](const StrategyName* name) {
      return name->label == name->canonical || bearers[name->label].size() == 1;
    });
  }
}

std::vector<Content> contents_of(const sevens::BuiltIn& strategy) {
  // Checkpoints record the weights only if they differ from those that format 1 came with.
  constexpr std::uint64_t kFirstWeights = 0xEBCAA21665D4D298;
  if (strategy.data.empty()) return {};
  return {{"learned.policy, which is built in,", checksum(strategy.data), kFirstWeights}};
}

}  // namespace playout
