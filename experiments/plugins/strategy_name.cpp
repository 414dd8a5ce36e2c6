#include "experiments/plugins/strategy_name.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/lists.hpp"
#include "base/numbers.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "experiments/plugins/source_files.hpp"
#include "experiments/process/child.hpp"

namespace playout {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kExec = "exec:";
constexpr std::string_view kStudy = "study:";
constexpr std::string_view kFunction = "function:";
constexpr std::string_view kThen = " && ";
constexpr auto kNowhere = std::string_view::npos;

bool is_command(std::string_view text) { return lower_case(trim(text)).starts_with(kExec); }
bool is_study(std::string_view text) { return lower_case(trim(text)).starts_with(kStudy); }

bool is_function(std::string_view text) { return trim(text).starts_with(kFunction); }

bool names_self(std::string_view text) { return lower_case(trim(text)) == "self"; }

StrategyName lent_function(const std::string& text, const ParseContext& context) {
  const auto lent = context.lent.find(text);
  if (lent != context.lent.end()) return std::any_cast<StrategyName>(lent->second);
  throw InputError(quote(text) + " is a function of a Python program, so only that program can " +
                   "play it; pass the function itself in Python, or save it in a file");
}

/// Splits `cd FOLDER && COMMAND` into the folder and the command. For any other line the folder is
/// "".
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

/// Finds the first of the `separators` from `start` on. It skips a sign inside a number, as in
/// `k=1e+3`.
std::size_t find_separator(std::string_view text, std::string_view separators,
                           std::size_t start = 0) {
  const std::size_t at = text.find_first_of(separators, start);
  const std::size_t equals = text.rfind('=', at);
  const bool is_sign = at != kNowhere && text[at] == '+' && equals != kNowhere &&
                       read_number(text.substr(equals + 1, at + 1 - equals));
  return is_sign ? find_separator(text, separators, at + 1) : at;
}

void set_label(StrategyName& name, std::size_t parts) {
  StrategyName shown{.parameters = name.parameters};
  if (!name.against.empty())
    shown.parameters[kAgainst] = join(list_of(name.against, &StrategyName::label), "+");
  const std::string start = name.source->short_name(name.base, parts);
  name.label = name.alias.empty() ? start + shown.parameters_text() : name.alias;
}

}  // namespace

void Source::read_parameters(StrategyName& name, const std::vector<std::string>& assignments,
                             const ParseContext& context) const {
  std::set<std::string> given;
  for (const std::string& assignment : assignments) {
    const std::vector<std::string> sides = split(assignment, "=");
    if (sides.size() != 2 || sides[0].empty() || sides[1].empty()) {
      throw InputError(quote(assignment) + " is not a parameter and its value, as in greed=0.3");
    }
    if (sides[0] == "as") {
      if (!name.alias.empty()) throw InputError("as= is given twice");
      name.alias = printable(sides[1]);
    } else if (given.insert(sides[0]).second) {
      set(name, sides[0], sides[1], context);
    } else {
      throw InputError(quote(sides[0]) + " is given twice");
    }
  }
}

void Source::set(StrategyName& name, const std::string& parameter, const std::string& value,
                 const ParseContext& /*context*/) const {
  name.parameters[parameter] = value;
}

std::string Source::short_name(const std::string& base, std::size_t parts) const {
  if (is_function(base) && parts == 1) return base.substr(kFunction.size());
  std::size_t slash = base.starts_with('/') ? base.size() : 0;
  for (; parts > 0 && slash > 0; --parts) slash = base.rfind('/', slash - 1);
  return parts > 0 ? base : base.substr(slash + 1);
}

std::string StrategyName::parameters_text() const {
  std::string text;
  for (const auto& [key, value] : parameters) text += fmt::format(":{}={}", key, value);
  return text;
}

std::string StrategyName::canonical() const {
  return base + parameters_text() + (alias.empty() ? "" : ":as=" + alias);
}

StrategyName NameReader::parse(std::string_view text, const ParseContext& context) const {
  text = trim(text);
  StrategyName name;
  if (is_command(text)) {
    name = parse_command(text, context);
  } else {
    const std::size_t end = end_of_source(text, context);
    std::vector<std::string> parts;
    if (end < text.size()) parts = split(text.substr(end + 1), ":");
    name = parse_source(trim(text.substr(0, end)), parts, context);
    name.source->read_parameters(name, parts, context);
  }
  set_label(name, 1);
  return name;
}

StrategyName NameReader::parse_opponent(std::string_view text, const ParseContext& context) const {
  if (!names_self(text)) return parse(text, context);
  return {.source = std::make_shared<Self>(), .base = "self", .label = "self"};
}

void NameReader::refuse(const std::string& text) {
  throw InputError("this game can't take a strategy from " + quote(text));
}

StrategyName NameReader::parse_command(std::string_view text, const ParseContext& context) const {
  std::string line(trim(text.substr(kExec.size())));
  auto [folder, command] = cut_folder(line);
  if (command.empty()) throw InputError("exec: needs a command, as in 'exec:node bot.js'");
  if (folder.empty()) {
    folder = context.absolute_path(".");
    line = fmt::format("cd {}{}{}", shell_word(folder), kThen, command);
  }
  // Finds the files that the command reads. The second pass splits only at quotes, to find quoted
  // paths that have spaces. A file after `>` is written, not read.
  std::set<std::string> files;
  for (const char* separators : {" \t'\"", "'\""}) {
    for (const std::string& word : split(command.substr(0, command.find('>')), separators)) {
      const fs::path path = fs::path(folder) / word;
      if (is_file(path)) files.insert(path);
    }
  }
  return {.source = program(command, line),
          .base = std::string(kExec) + line,
          .contents = contents_of(files, context)};
}

StrategyName NameReader::parse_source(std::string_view text, std::vector<std::string>& parts,
                                      const ParseContext& context) const {
  if (is_study(text)) {
    const std::string study(trim(text.substr(kStudy.size())));
    return {std::make_shared<EarlierStudy>(study), std::string(kStudy) + study};
  }
  if (is_function(text)) return lent_function(std::string(text), context);
  const std::string path = context.absolute_path(text);
  if (text.find('/') != kNowhere || file_kind_of(text) != FileKind::kOther ||
      (!text.empty() && !is_reserved(text) && is_present(path))) {
    return file(path, parts, context);
  }
  if (names_self(text)) throw InputError("only an opponent can be self");
  return built_in(text);
}

bool NameReader::is_strategy_path(std::string_view text, const ParseContext& context) const {
  const std::string path = context.absolute_path(text);
  if (is_folder(path)) return is_strategy_folder(path, context);
  return is_present(path) && file_kind_of(path) != FileKind::kOther;
}

/// A path may itself hold colons. So the source is the shortest prefix that is an existing
/// strategy, or else the shortest that has a strategy's file extension.
std::size_t NameReader::end_of_source(std::string_view text, const ParseContext& context) const {
  std::vector<std::size_t> ends;
  for (std::size_t at = 1; at <= text.size(); ++at) {
    if (at == text.size() || text[at] == ':') ends.push_back(at);
  }
  if (ends.empty()) return 0;
  if (is_reserved(text))
    return ends[(is_study(text) || is_function(text)) && ends.size() > 1 ? 1 : 0];
  for (const std::size_t end : ends) {
    if (is_strategy_path(text.substr(0, end), context)) return end;
  }
  for (const std::size_t end : ends) {
    if (file_kind_of(text.substr(0, end)) != FileKind::kOther) return end;
  }
  return is_present(context.absolute_path(text)) ? text.size() : ends.front();
}

bool NameReader::is_reserved(std::string_view text) const {
  return is_study(text) || is_function(text) || is_built_in(lower_case(split(text, ":").front()));
}

bool NameReader::names_file(std::string_view text, const ParseContext& context) const {
  text = trim(text);
  const std::size_t end = end_of_source(text, context);
  return find_separator(text, ",+", end) == kNowhere &&
         is_strategy_path(text.substr(0, end), context);
}

std::vector<std::string> NameReader::split_list(std::string_view text, char separator,
                                                const ParseContext& context,
                                                const PathTest& is_path) const {
  const auto is_one_name = [&](std::string_view part) {
    const auto is_word = [&](const std::string& word) {
      return is_reserved(word) || names_self(word);
    };
    return !std::ranges::all_of(split(part, {&separator, 1}), is_word) &&
           (is_path ? is_path(part) : names_file(part, context));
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
    const auto start_of_label = [parts](const StrategyName* name) {
      return name->source->short_name(name->base, parts);
    };
    std::map<std::string, std::set<std::string>> bases_by_label;
    for (const StrategyName* name : names) bases_by_label[start_of_label(name)].insert(name->base);
    for (StrategyName* name : unlabelled) set_label(*name, parts);
    std::erase_if(unlabelled, [&](const StrategyName* name) {
      return start_of_label(name) == name->base || bases_by_label[start_of_label(name)].size() == 1;
    });
  }
}

}  // namespace playout
