#include "experiments/cli/command_line.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/cli/execute.hpp"
#include "experiments/cli/flags.hpp"
#include "experiments/cli/help.hpp"
#include "experiments/cli/launch.hpp"
#include "experiments/config/config_file.hpp"
#include "experiments/config/grid.hpp"
#include "experiments/config/version.hpp"
#include "experiments/driver/interrupt.hpp"
#include "experiments/output/console.hpp"
#include "experiments/process/python.hpp"
#include "experiments/report/report.hpp"
#include "sim/sevens/vector_engine.hpp"

namespace playout {
namespace {

using Words = std::vector<std::string>;

Type verbatim_type(std::string placeholder) {
  return text_type(std::move(placeholder), [](std::string_view text) {
    if (text.empty()) throw InputError("the value is empty");
    return std::string(text);
  });
}

/// The flags that say how to run, which no config holds.
const std::vector<Option>& manner_flags() {
  static const std::vector<Option> flags = {
      {"out", "write every table, and run.toml, to this folder", verbatim_type("DIR")},
      {"resume", "go on with the run in that folder, from its checkpoint", switch_type()},
      {"force", "replace the results that playout wrote there before", switch_type()},
      {"csv", "print the main table as CSV", switch_type()},
      {"quiet", "show no progress or timings", switch_type()},
      {"dry_run", "check everything, and show what would run", switch_type()},
      {.name = "help", .help = "show this help", .type = switch_type(), .aliases = {"h"}},
  };
  return flags;
}

std::vector<Option> with_manner_flags(std::vector<Option> options) {
  options.insert(options.end(), manner_flags().begin(), manner_flags().end());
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

Manner take_manner(std::vector<Entry>& entries) {
  const Settings flags = take(entries, manner_flags());
  return {.out = flags.has("out") ? flags.text("out") : "",
          .csv = flags.is_on("csv"),
          .quiet = flags.is_on("quiet"),
          .force = flags.is_on("force"),
          .resume = flags.is_on("resume"),
          .dry_run = flags.is_on("dry_run")};
}

bool asks_for_help(const Words& words) {
  return std::ranges::count(words, "--help") + std::ranges::count(words, "-h") > 0;
}

std::string take_first(Words& words) {
  std::string first = lower_case(words.front());
  words.erase(words.begin());
  return first;
}

void run_config(const Words& words, Launch& launch) {
  Type assignments = verbatim_type("KEY=VALUE");
  assignments.split = [](std::string_view text) { return Words{std::string(text)}; };
  const std::vector<Option> own = {
      {.name = "config",
       .help = "the TOML file",
       .type = verbatim_type("CONFIG"),
       .positional = true},
      {"set", "set KEY in every study that takes it, or NAME.KEY in one; may be repeated",
       assignments},
      {"no_report", "write the tables, but draw no figures or report.html", switch_type()},
  };
  std::vector<Option> options = own;
  options.push_back({"seed", "short for --set seed=N", verbatim_type("N")});
  options.push_back({"threads", "short for --set threads=N", verbatim_type("N")});
  options = with_manner_flags(options);
  const std::string example =
      "playout run configs/quickstart.toml --set games=1e6 --out results/small";
  if (asks_for_help(words)) {
    print_result(command_help("run",
                              "Run every study in a TOML config. Without --out, the results go to "
                              "a new\nfolder under results/",
                              options, example));
    return;
  }

  std::vector<Entry> entries = parse_flags(words, options);
  Manner manner = take_manner(entries);
  const Settings flags = take(entries, own);
  if (!flags.has("config")) throw InputError("run needs a config, as in: " + example);
  Request request = read_config(flags.text("config"));
  request.overrides = entries;
  for (const std::string& assignment : flags.has("set") ? flags.list("set") : Words{}) {
    request.overrides.push_back(parse_override(assignment));
  }
  manner.config_name = std::filesystem::path(flags.text("config")).stem();
  const char* const never_report = std::getenv("PLAYOUT_NO_REPORT");
  manner.report = !flags.is_on("no_report") && (never_report == nullptr || *never_report == '\0');
  execute(make_plan(request), manner, launch);
}

void run_report(const Words& words) {
  const std::vector<Option> options = {
      {.name = "results",
       .help = "the folder that a run wrote",
       .type = verbatim_type("DIR"),
       .positional = true},
      {"out", "write the report to this folder, in place of that one", verbatim_type("DIR")},
      {"python", "the interpreter to draw with (default: one that has matplotlib)",
       interpreter_type()},
      manner_flags().back()};
  const std::string example = "playout report results/small";
  if (asks_for_help(words)) {
    print_result(command_help(
        "report", "Draw every study in a results folder as PNG and SVG, and write report.html",
        options, example));
    return;
  }

  std::vector<Entry> entries = parse_flags(words, options);
  const Settings flags = take(entries, options);
  if (!flags.has("results")) throw InputError("report needs a results folder, as in: " + example);
  const std::string& source = flags.text("results");
  check_reportable(source);
  catch_interrupts();
  ResultsFolder destination(flags.has("out") ? flags.text("out") : source, {},
                            ResultsFolder::Earlier::kKeep);
  print_result(write_report(source, destination, flags.has("python") ? flags.text("python") : "") +
               "\n");
}

void run_study(const StudyKind& kind, const Words& words, Launch& launch) {
  const std::vector<Option> options = with_manner_flags(kind.options);
  if (asks_for_help(words)) {
    print_result(command_help(kind.game() + " " + kind.verb(), kind.summary, options, kind.example,
                              kind.tables));
    return;
  }
  std::vector<Entry> entries = parse_flags(words, options);
  const Manner manner = take_manner(entries);
  entries.push_back({"kind", {kind.name}});
  execute(make_plan({.studies = {{.entries = entries}}}), manner, launch);
}

void run_game(const std::string& game, Words words, Launch& launch) {
  const bool has_verb = !words.empty() && !words.front().starts_with('-');
  const std::string verb = has_verb ? take_first(words) : "";
  const bool wants_overview = !has_verb && asks_for_help(words);
  Words verbs;
  for (const StudyKind& kind : catalog()) {
    if (kind.game() != game) continue;
    if (has_verb ? kind.verb() == verb : kind.is_default && !wants_overview) {
      run_study(kind, words, launch);
      return;
    }
    verbs.push_back(kind.verb());
  }
  if (has_verb) {
    throw InputError(
        fmt::format("unknown {} command {}; {}", game, quote(verb), suggest(verb, verbs)));
  }
  if (!wants_overview) throw InputError(game + " needs a command: " + join(verbs, ", "));
  print_result(commands_help(game));
}

void dispatch(Words words, Launch& launch) {
  if (!words.empty() && lower_case(words.front()) == "help") {
    take_first(words);
    words.emplace_back("--help");
  }
  if (words.empty()) throw InputError("needs a command\n\n" + std::string(trim(commands_help(""))));

  Words games;
  for (const StudyKind& kind : catalog()) {
    if (std::ranges::count(games, kind.game()) == 0) games.push_back(kind.game());
  }
  const std::string command = take_first(words);
  if (asks_for_help({command})) {
    print_result(commands_help(""));
  } else if (command == "--version") {
    print_result(fmt::format("playout {} (commit {})\nvector targets: {}\nMPI: {}\n", version(),
                             commit(), join(sevens::vector_targets(), " "),
                             Link::is_built_in() ? "yes" : "no"));
  } else if (command == "run") {
    run_config(words, launch);
  } else if (command == "report") {
    run_report(words);
  } else if (std::ranges::count(games, command) > 0) {
    run_game(command, words, launch);
  } else {
    Words known = games;
    known.insert(known.end(), {"run", "report", "--help", "--version"});
    const std::string hint = command.ends_with(".toml") ? "a config is run with: playout run CONFIG"
                                                        : suggest(command, known);
    throw InputError("unknown command " + quote(command) + "; " + hint);
  }
}

/// For checking that every instruction set gives the same results, and for timing them.
void obey_environment() {
  constexpr const char* kVariable = "PLAYOUT_VECTOR_TARGET";
  const char* const target = std::getenv(kVariable);
  try {
    if (target != nullptr && *target != '\0') sevens::use_vector_target(target);
  } catch (const InputError& error) {
    throw PlacedError(kVariable, error.what());
  }
}

int fail(const std::exception& error, int status) {
  print_message(std::string("playout: ") + error.what());
  return status;
}

}  // namespace

int run_command_line(std::vector<std::string> words) {
  // It outlives an error's message, since a launcher may end every rank as soon as one has left.
  Launch launch(words);
  try {
    obey_environment();
    if (launch.takes_the_lead()) dispatch(std::move(words), launch);
    flush_results();
    return 0;
  } catch (const InputError& error) {
    return fail(error, 2);
  } catch (const Interrupted& error) {
    return fail(error, kInterruptedStatus);
  } catch (const std::exception& error) {
    return fail(error, 1);
  }
}

}  // namespace playout
