#include <algorithm>

#include <fmt/core.h>

#include "base/system.hpp"
#include "base/text.hpp"
#include "experiments/cli/console.hpp"
#include "experiments/cli/invocation.hpp"
#include "experiments/cli/signals.hpp"
#include "experiments/cli/syntax.hpp"
#include "experiments/config/config_file.hpp"
#include "experiments/config/grid.hpp"
#include "experiments/game/studies.hpp"
#include "experiments/process/child.hpp"
#include "experiments/report/report.hpp"
#include "experiments/run/version.hpp"
#include "sim/sevens/vector_engine.hpp"

namespace playout {
namespace {

using Words = std::vector<std::string>;

OptionType verbatim_type(std::string placeholder) {
  return text_type(std::move(placeholder), [](std::string_view text) {
    if (text.empty()) throw InputError("the value is empty");
    return std::string(text);
  });
}

Option help_flag() {
  return {.name = "help", .help = "show this help", .type = switch_type(), .aliases = {"h"}};
}

/// `options`, and then the flags that say how to run, which no config holds.
std::vector<Option> with_run_flags(std::vector<Option> options) {
  const std::vector<Option> flags = {
      {"out", "write every table, and run.toml, to this folder", verbatim_type("DIR")},
      {"resume", "go on with the run in that folder, from its checkpoint", switch_type()},
      {"force", "replace the results that playout wrote there before", switch_type()},
      {"csv", "print the main table as CSV", switch_type()},
      {"quiet", "show no progress or timings", switch_type()},
      {"dry_run", "check everything, and show what would run", switch_type()},
      help_flag()};
  append_all(options, flags);
  return options;
}

/// Takes the entries for `options` out of `entries`, and checks them.
Settings take(std::vector<Entry>& entries, const std::vector<Option>& options) {
  std::vector<Setting> settings;
  for (const Option& option : options) {
    const auto entry = std::ranges::find(entries, option.name, &Entry::key);
    if (entry == entries.end()) continue;
    settings.push_back(read_setting(option, *entry));
    entries.erase(entry);
  }
  return Settings(std::move(settings));
}

/// Returns the output's options, and puts the rest in `request`.
OutputOptions take_run_flags(std::vector<Entry>& entries, Request& request) {
  const std::vector<Option> options = with_run_flags({});
  const Settings flags = take(entries, options);
  request.options = {.out = flags.text_or_empty("out"),
                     .force = flags.is_on("force"),
                     .resume = flags.is_on("resume")};
  return {
      .csv = flags.is_on("csv"), .quiet = flags.is_on("quiet"), .dry_run = flags.is_on("dry_run")};
}

bool asks_for_help(const Words& words) {
  return contains(words, "--help") || contains(words, "-h");
}

bool is_version_flag(const std::string& word) { return word == "--version" || word == "-V"; }

void print_version() {
  print_result(fmt::format("playout {} (commit {})\nvector targets: {}\nMPI: {}\n", version(),
                           commit(), join(sevens::vector_targets(), " "),
                           mpi_is_built_in() ? "yes" : "no"));
}

bool printed_help(const Words& words, const CommandSyntax& command) {
  if (asks_for_help(words)) print_result(command_help(command));
  return asks_for_help(words);
}

std::string take_first(Words& words) {
  std::string first = lower_case(words.front());
  words.erase(words.begin());
  return first;
}

void run_config(const Words& words, const Invocation& invocation) {
  const std::vector<Option> own = {
      {"config", "the TOML file", verbatim_type("CONFIG"), kNoDefault, Effect::kResults,
       kPositional},
      {"set", "set KEY in every study that takes it, or NAME.KEY in one; may be repeated",
       pieces_type(verbatim_type("KEY=VALUE"))},
      {"no_report", "write the tables, but draw no figures or report.html", switch_type()},
  };
  std::vector<Option> options = own;
  options.push_back({"seed", "short for --set seed=N", verbatim_type("N")});
  options.push_back({"threads", "short for --set threads=N", verbatim_type("N")});
  const CommandSyntax command{
      "run",
      "Run every study in a TOML config. Without --out, the results go to a new\nfolder under "
      "results/",
      "playout run configs/quickstart.toml --set games=1e6 --out results/small",
      with_run_flags(options)};
  if (printed_help(words, command)) return;

  std::vector<Entry> entries = parse_flags(words, command.options);
  const Settings flags = take(entries, own);
  if (!flags.has("config")) throw InputError("run needs a config, as in: " + command.example);
  Request request = read_config(flags.text("config"));
  OutputOptions output = take_run_flags(entries, request);
  request.overrides = entries;
  for (const std::string& assignment : flags.has("set") ? flags.list("set") : Words{}) {
    request.overrides.push_back(parse_override(assignment));
  }
  request.options.new_folder_name = std::filesystem::path(flags.text("config")).stem();
  output.headings = true;
  output.report = !flags.is_on("no_report") && environment_variable("PLAYOUT_NO_REPORT").empty();
  execute(request, output, invocation);
}

void run_report(const Words& words, const Invocation& invocation) {
  const std::vector<Option> options = {
      {"results", "the folder that a run wrote", verbatim_type("DIR"), kNoDefault, Effect::kResults,
       kPositional},
      {"out", "write the report to this folder, in place of that one", verbatim_type("DIR")},
      {"python", "the interpreter to draw with (default: one that has matplotlib)", program_type()},
      figure_format_option(),
      {"public", "make a page that can be posted: it has no seed, deal or folder", switch_type()},
      {"no_titles", "leave the titles off the figures, for a paper that has captions",
       switch_type()},
      help_flag()};
  const CommandSyntax command{"report",
                              "Draw every study in a results folder, and write report.html",
                              "playout report results/small", options};
  if (printed_help(words, command)) return;

  std::vector<Entry> entries = parse_flags(words, options);
  const Settings flags = take(entries, options);
  if (!flags.has("results"))
    throw InputError("report needs a results folder, as in: " + command.example);
  const std::string& source = flags.text("results");
  ReportRequest request{source, flags.has("out") ? flags.text("out") : source,
                        flags.text_or_empty("python")};
  if (flags.has("format")) request.formats = flags.list("format");
  request.is_public = flags.is_on("public");
  request.has_titles = !flags.is_on("no_titles");
  cancel_on_signals(invocation.context.cancellation);
  print_result(write_report(request, invocation.catalog, invocation.context.cancellation) + "\n");
}

void run_study(const StudyKind& kind, const Words& words, const Invocation& invocation) {
  const CommandSyntax command{kind.game() + " " + kind.verb(), kind.summary, kind.example,
                              with_run_flags(kind.options), kind.tables};
  if (printed_help(words, command)) return;
  std::vector<Entry> entries = parse_flags(words, command.options);
  Request request;
  const OutputOptions output = take_run_flags(entries, request);
  entries.push_back({"kind", {kind.name}});
  request.studies = {{.entries = entries}};
  execute(request, output, invocation);
}

void run_new_game(const Words& words) {
  const std::vector<Option> options = {
      {"file", "the .py or .cpp file to write", verbatim_type("FILE"), kNoDefault, Effect::kResults,
       kPositional},
      help_flag()};
  const CommandSyntax command{"game new", kNewGameSummary, "playout game new mine.py", options};
  if (printed_help(words, command)) return;
  std::vector<Entry> entries = parse_flags(words, options);
  const Settings flags = take(entries, options);
  if (!flags.has("file")) throw InputError("game new needs a file, as in: " + command.example);
  write_new_game(flags.text("file"));
  print_result(
      fmt::format("Wrote a game to start from. Edit it, and then run: playout game check {}\n",
                  pasteable_word(flags.text("file"))));
}

/// Whether the word is meant as one of the game's commands, and not for its default command.
bool is_meant_as_verb(const std::string& word, const std::string& game, const Catalog& catalog) {
  bool default_takes_words = false;
  Words verbs;
  for (const StudyKind& kind : catalog.kinds()) {
    if (kind.game() != game) continue;
    verbs.push_back(kind.verb());
    for (const Option& option : kind.options)
      default_takes_words |= kind.is_default && option.has(kPositional);
  }
  return !word.starts_with('-') && (!default_takes_words || nearest_word(word, verbs));
}

void run_game(const std::string& game, Words words, const Invocation& invocation) {
  const bool has_verb = !words.empty() && is_meant_as_verb(words.front(), game, invocation.catalog);
  const std::string verb = has_verb ? take_first(words) : "";
  const bool wants_overview = !has_verb && asks_for_help(words);
  Words verbs = game == "game" ? Words{"new"} : Words{};
  if (contains(verbs, verb)) {
    run_new_game(words);
    return;
  }
  for (const StudyKind& kind : invocation.catalog.kinds()) {
    if (kind.game() != game) continue;
    if (has_verb ? kind.verb() == verb : kind.is_default && !wants_overview) {
      run_study(kind, words, invocation);
      return;
    }
    verbs.push_back(kind.verb());
  }
  if (has_verb) {
    throw InputError(
        fmt::format("unknown {} command {}; {}", game, quote(verb), suggest(verb, verbs)));
  }
  if (!wants_overview) throw InputError(game + " needs a command: " + join(verbs, ", "));
  print_result(commands_help(invocation.catalog, game));
}

}  // namespace

RankUse rank_use_of(const Words& words) {
  const std::string command = words.empty() ? "help" : lower_case(words.front());
  const auto is_dry_run = [](const std::string& word) {
    return word.starts_with("--") && canonical_key(word.substr(2)) == "dry_run";
  };
  if (command == "help" || asks_for_help(words) || std::ranges::any_of(words, is_version_flag) ||
      std::any_of(words.begin(), std::ranges::find(words, "--"), is_dry_run)) {
    return RankUse::kEach;
  }
  const bool is_new_game = command == "game" && words.size() > 1 && lower_case(words[1]) == "new";
  return command == "report" || is_new_game ? RankUse::kFirstAlone : RankUse::kShared;
}

void dispatch(const Invocation& invocation) {
  Words words = invocation.words;
  if (!words.empty() && lower_case(words.front()) == "help") {
    take_first(words);
    words.emplace_back("--help");
  }
  if (words.empty())
    throw InputError("needs a command\n\n" +
                     std::string(trim(commands_help(invocation.catalog, ""))));

  if (std::ranges::any_of(words, is_version_flag)) {
    print_version();
    return;
  }

  Words games;
  for (const StudyKind& kind : invocation.catalog.kinds()) {
    if (!contains(games, kind.game())) games.push_back(kind.game());
  }
  const std::string command = take_first(words);
  if (asks_for_help({command})) {
    print_result(commands_help(invocation.catalog, ""));
  } else if (command == "run") {
    run_config(words, invocation);
  } else if (command == "report") {
    run_report(words, invocation);
  } else if (contains(games, command)) {
    run_game(command, words, invocation);
  } else {
    Words known = games;
    known.insert(known.end(), {"run", "report", "--help", "--version"});
    const std::string hint = command.ends_with(".toml") ? "a config is run with: playout run CONFIG"
                                                        : suggest(command, known);
    throw InputError("unknown command " + quote(command) + "; " + hint);
  }
}

}  // namespace playout
