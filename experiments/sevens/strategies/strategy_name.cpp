#include "experiments/sevens/strategies/strategy_name.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "base/checksum.hpp"
#include "base/config_text.hpp"
#include "base/input_error.hpp"
#include "base/lists.hpp"
#include "base/numbers.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "experiments/process/child.hpp"
#include "experiments/sevens/strategies/entry_folder.hpp"
#include "experiments/sevens/strategies/host_function.hpp"
#include "experiments/sevens/strategies/source_files.hpp"

namespace playout {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kExec = "exec:";
constexpr std::string_view kStudy = "study:";
constexpr std::string_view kFunction = "function:";
constexpr std::string_view kAgainst = "against";
constexpr std::string_view kThen = " && ";
constexpr auto kNowhere = std::string_view::npos;

bool is_command(std::string_view text) { return lower_case(trim(text)).starts_with(kExec); }
bool is_study(std::string_view text) { return lower_case(trim(text)).starts_with(kStudy); }

bool is_function(std::string_view text) { return trim(text).starts_with(kFunction); }

StrategyName parse_function(const std::string& text, const ParseContext& context) {
  const auto lent = context.lent.find(text);
  if (lent == context.lent.end()) {
    throw InputError(quote(text) + " is a function of a Python program, which alone can play it; " +
                     "give the function itself there, or save it in a file");
  }
  auto* const function = std::any_cast<HostFunction*>(lent->second);
  return {.source = function, .base = text, .contents = {{text, function->checksum()}}};
}

StrategyName parse_built_in(std::string_view word) {
  if (lower_case(word) == "clairvoyant") return {Clairvoyant(), "clairvoyant"};
  const sevens::BuiltIn& strategy = sevens::find_built_in(word);
  return {.source = &strategy, .base = strategy.name, .contents = contents_of(strategy)};
}

std::vector<Content> sums_of(const std::set<std::string>& files, const ParseContext& context) {
  return list_of(files, std::bind_front(&ParseContext::content_of, &context));
}

StrategyName parse_policy_file(std::string_view text, const ParseContext& context) {
  const std::string path = context.absolute_path(text);
  return {.source = sevens::parse_policy(read_config_text(path, "a policy"), path),
          .base = path,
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
          .base = std::string(kExec) + line,
          .contents = sums_of(files, context)};
}

// Files.

/// The files of the entries that a contest would find in one entrant's folder.
std::vector<std::string> entry_files_in(const fs::path& folder) {
  if (is_file(folder / kEntryFile)) return {folder / kEntryFile};
  return list_of(find_entries(folder, true).scripts,
                 [](const FolderFinds::Script& script) { return script.file.string(); });
}

bool is_strategy_path(std::string_view text, const ParseContext& context) {
  const fs::path path = context.absolute_path(text);
  if (is_folder(path)) return entry_files_in(path).size() == 1;
  return is_present(path) && file_kind_of(path.string()) != FileKind::kOther;
}

/// Where the source of a name ends, and what follows it between colons begins. A path may hold
/// colons itself, so it is the shortest start that is a strategy, or else that looks like one.
std::size_t end_of_source(std::string_view text, const ParseContext& context) {
  std::vector<std::size_t> ends;
  for (std::size_t at = 1; at <= text.size(); ++at) {
    if (at == text.size() || text[at] == ':') ends.push_back(at);
  }
  if (ends.empty()) return 0;
  if (names_built_in(text))
    return ends[(is_study(text) || is_function(text)) && ends.size() > 1 ? 1 : 0];
  for (const std::size_t end : ends) {
    if (is_strategy_path(text.substr(0, end), context)) return end;
  }
  for (const std::size_t end : ends) {
    if (file_kind_of(text.substr(0, end)) != FileKind::kOther) return end;
  }
  return is_present(context.absolute_path(text)) ? text.size() : ends.front();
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

StrategyName parse_python_file(const fs::path& path, std::string function,
                               const ParseContext& context) {
  const std::vector<std::string> files =
      is_folder(path) ? entry_files_in(path) : std::vector{path.string()};
  if (files.size() != 1) {
    throw InputError(fmt::format("the folder {} holds no {}, and {}; name the entry's file",
                                 quote(path.string()), kEntryFile,
                                 files.empty() ? "no other entry" : "several other entries"));
  }
  const std::string& file = files.front();
  if (file_kind_of(file) != FileKind::kPython) {
    throw InputError(quote(file) +
                     " is not a .py, .cpp, .so or .policy file; a program is named exec:COMMAND");
  }
  const bool is_named = !function.empty() && function != kEntryFunction;
  if (!is_named) function = has_entry_function(file) ? kEntryFunction : "";
  return {.source = PythonFunction{file, function},
          .base = path.string() + (is_named ? ":" + function : ""),
          .contents = sums_of(python_files_around(file), context)};
}

/// A Python file takes the name of its function from the front of `parts`.
StrategyName parse_source(std::string_view text, std::vector<std::string>& parts,
                          const ParseContext& context) {
  if (is_study(text)) {
    const std::string study(trim(text.substr(kStudy.size())));
    return {EarlierStudy{study}, std::string(kStudy) + study};
  }
  if (is_function(text)) return parse_function(std::string(text), context);
  const FileKind kind = file_kind_of(text);
  const fs::path path = context.absolute_path(text);
  const bool is_path = text.find('/') != kNowhere || kind != FileKind::kOther ||
                       (!text.empty() && !names_built_in(text) && is_present(path));
  if (!is_path && names_self(text)) throw InputError("only an opponent can be self");
  if (!is_path) return parse_built_in(text);
  if (kind == FileKind::kPolicy) return parse_policy_file(text, context);
  if (!is_present(path)) refuse_missing(path);
  if (!is_folder(path) && (kind == FileKind::kCpp || kind == FileKind::kLibrary)) {
    const bool is_library = kind == FileKind::kLibrary;
    return {
        .source = CompiledFile{path, is_library},
        .base = path,
        .contents = sums_of(is_library ? std::set{path.string()} : cpp_files_of(path), context)};
  }
  std::string function;
  if (!parts.empty() && parts.front().find('=') == kNowhere) {
    function = parts.front();
    parts.erase(parts.begin());
  }
  return parse_python_file(path, function, context);
}

bool starts_with_key(std::string_view part, std::string_view key) {
  return part.find('=') != kNowhere && canonical_key(split(part, "=").front()) == key;
}

/// The name after `against=` may have colons of its own, and runs up to the next option of
/// `search`.
void join_against(std::vector<std::string>& parts) {
  const auto first = std::ranges::find_if(
      parts, [](const std::string& part) { return starts_with_key(part, kAgainst); });
  if (first == parts.end()) return;
  const auto last = std::find_if(first, parts.end(), [](const std::string& part) {
    return starts_with_key(part, "samples") || starts_with_key(part, "as");
  });
  *first = join({first, last}, ":");
  parts.erase(first + 1, last);
}

bool is_search(const StrategyName& name) {
  return name.is<const sevens::BuiltIn*>() && name.base == "search";
}

void assign(StrategyName& name, const std::string& assignment, const ParseContext& context) {
  if (is_search(name) && starts_with_key(assignment, kAgainst)) {
    name.set(std::string(kAgainst), assignment.substr(assignment.find('=') + 1), context);
    return;
  }
  const std::vector<std::string> sides = split(assignment, "=");
  if (sides.size() != 2 || sides[0].empty() || sides[1].empty()) {
    const auto* const built_in = std::get_if<const sevens::BuiltIn*>(&name.source);
    if (built_in == nullptr) {
      throw InputError(quote(assignment) + " is not a parameter and its value, as in greed=0.3");
    }
    if ((*built_in)->options.empty()) throw InputError(name.base + " takes no options");
    const sevens::StrategyOption& option = (*built_in)->options.front();
    throw InputError(fmt::format("{} is not an option and its value, as in {}:{}={}",
                                 quote(assignment), name.base, option.name, option.default_value));
  }
  if (sides[0] == "as") {
    if (!name.alias.empty()) throw InputError("as= is given twice");
    name.alias = printable(sides[1]);
  } else if (!name.is<const sevens::BuiltIn*>() && name.parameters.contains(sides[0])) {
    throw InputError(quote(sides[0]) + " is given twice");
  } else {
    name.set(sides[0], sides[1]);
  }
}

/// The first of the `separators` from `start` on, other than a sign inside a number: `k=1e+3`.
std::size_t find_separator(std::string_view text, std::string_view separators,
                           std::size_t start = 0) {
  const std::size_t at = text.find_first_of(separators, start);
  const std::size_t equals = text.rfind('=', at);
  const bool is_sign = at != kNowhere && text[at] == '+' && equals != kNowhere &&
                       read_number(text.substr(equals + 1, at + 1 - equals));
  return is_sign ? find_separator(text, separators, at + 1) : at;
}

/// With the last `parts` parts of a path.
std::string shortened(const StrategyName& name, std::size_t parts) {
  const std::string& whole = name.base;
  if (const auto* const shell = std::get_if<ShellCommand>(&name.source)) {
    return parts > 1 ? whole : std::string(kExec) + shell->command;
  }
  if (name.is<HostFunction*>() && parts == 1) return whole.substr(kFunction.size());
  if (split(fs::path(whole).filename().string(), ":").front() == kEntryFile) ++parts;
  std::size_t slash = whole.starts_with('/') ? whole.size() : 0;
  for (; parts > 0 && slash > 0; --parts) slash = whole.rfind('/', slash - 1);
  return parts > 0 ? whole : whole.substr(slash + 1);
}

void set_label(StrategyName& name, std::size_t parts) {
  StrategyName shown{.parameters = name.parameters};
  if (!name.against.empty())
    shown.parameters[std::string(kAgainst)] =
        join(list_of(name.against, &StrategyName::label), "+");
  name.label = name.alias.empty() ? shortened(name, parts) + shown.parameters_text() : name.alias;
}

}  // namespace

std::string StrategyName::parameters_text() const {
  std::string text;
  for (const auto& [key, value] : parameters) text += fmt::format(":{}={}", key, value);
  return text;
}

std::string StrategyName::canonical() const {
  return base + parameters_text() + (alias.empty() ? "" : ":as=" + alias);
}

void StrategyName::set(const std::string& parameter, const std::string& value,
                       const ParseContext& context) {
  if (is_search(*this) && parameter == kAgainst) {
    against.clear();
    for (const std::string& other : split_strategies(
             value, '+', [&](auto part) { return names_strategy_file(part, context); })) {
      append_all(contents, against.emplace_back(parse_strategy_name(other, context)).contents);
    }
    parameters[parameter] = join(list_of(against, &StrategyName::canonical), "+");
    return;
  }
  const auto* const built_in = std::get_if<const sevens::BuiltIn*>(&source);
  if (built_in == nullptr) {
    if (is<Self>() || is<Clairvoyant>()) throw InputError(base + " takes no options");
    parameters[parameter] = value;
    return;
  }
  const std::vector<sevens::StrategyOption>& options = (*built_in)->options;
  if (options.empty()) throw InputError(base + " takes no options");
  const std::string key = canonical_key(parameter);
  const auto option = std::ranges::find(options, key, &sevens::StrategyOption::name);
  if (option == options.end()) {
    std::vector<std::string> known = list_of(options, &sevens::StrategyOption::name);
    if (is_search(*this)) known.emplace_back(kAgainst);
    throw InputError(fmt::format("{} has no option {}; {}", base, quote(key), suggest(key, known)));
  }
  parameters[key] = std::to_string(
      at_place(base + ":" + key, [&] { return parse_count(value, option->least, option->most); }));
}

StrategyName parse_strategy_name(std::string_view text, const ParseContext& context) {
  text = trim(text);
  StrategyName name;
  if (is_command(text)) {
    name = parse_command(text, context);
  } else {
    const std::size_t end = end_of_source(text, context);
    std::vector<std::string> parts;
    if (end < text.size()) parts = split(text.substr(end + 1), ":");
    name = parse_source(trim(text.substr(0, end)), parts, context);
    if (is_search(name)) join_against(parts);
    for (const std::string& part : parts) assign(name, part, context);
  }
  set_label(name, 1);
  return name;
}

bool names_built_in(std::string_view text) {
  const std::string word = lower_case(split(text, ":").front());
  return word == "clairvoyant" || is_study(text) || is_function(text) ||
         contains(sevens::built_in_strategies(), word, &sevens::BuiltIn::name);
}

bool names_self(std::string_view text) { return lower_case(trim(text)) == "self"; }

bool names_strategy_file(std::string_view text, const ParseContext& context) {
  text = trim(text);
  const std::size_t end = end_of_source(text, context);
  return find_separator(text, ",+", end) == kNowhere &&
         is_strategy_path(text.substr(0, end), context);
}

std::vector<std::string> split_strategies(std::string_view text, char separator,
                                          const std::function<bool(std::string_view)>& is_path) {
  const auto is_one_name = [&](std::string_view part) {
    const auto is_word = [](std::string_view word) {
      return names_built_in(word) || names_self(word);
    };
    return !std::ranges::all_of(split(part, {&separator, 1}), is_word) && is_path(part);
  };
  std::vector<std::string> names;
  while (!is_command(text)) {
    const std::size_t first_end = find_separator(text, {&separator, 1});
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
    for (const StrategyName* name : names) bearers[shortened(*name, parts)].insert(name->base);
    for (StrategyName* name : unlabelled) set_label(*name, parts);
    std::erase_if(unlabelled, [&](const StrategyName* name) {
      const std::string start = shortened(*name, parts);
      return start == name->base || bearers[start].size() == 1;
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
