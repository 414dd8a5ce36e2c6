#include "experiments/cli/subcommands.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "base/system.hpp"
#include "base/text.hpp"
#include "experiments/cli/console.hpp"
#include "experiments/cli/signals.hpp"
#include "experiments/config/config_file.hpp"
#include "experiments/config/grid.hpp"
#include "experiments/game/studies.hpp"
#include "experiments/process/child.hpp"
#include "experiments/report/report.hpp"
#include "experiments/sevens/studies.hpp"

namespace playout {
namespace {

OptionType verbatim_type(std::string placeholder) {
  return text_type(std::move(placeholder), [](std::string_view text) {
    if (text.empty()) throw InputError("the value is empty");
    return std::string(text);
  });
}

Option help_flag() {
  return {.name = "help", .help = "show this help", .type = switch_type(), .aliases = {"h"}};
}

/// Takes the entries for `options` out of `entries`, and checks them.
Settings take(std::vector<Entry>& entries, const std::vector<Option>& options) {
  std::vector<Setting> settings;
  for (const Option& option : options) {
    const auto entry = std::ranges::find(entries, option.name, &Entry::key);
    if (entry == entries.end()) continue;
    settings.push_back(read_setting(option, *entry));
    if (settings.back().makes_grid()) throw PlacedError(settings.back().place, "takes one value");
    entries.erase(entry);
  }
  return Settings(std::move(settings));
}

Option positional(std::string name, std::string help, std::string placeholder) {
  return {.name = std::move(name),
          .help = std::move(help),
          .type = verbatim_type(std::move(placeholder)),
          .traits = kPositional};
}

Subcommand config_command() {
  const std::vector<Option> own = {
      positional("config", "the TOML file", "CONFIG"),
      {"set", "set KEY in every study that takes it, or NAME.KEY in one; may be repeated",
       pieces_type(verbatim_type("KEY=VALUE"))},
      {"no_report", "write the tables, but draw no figures or report.html", switch_type()},
  };
  std::vector<Option> options = own;
  options.push_back({"seed", "short for --set seed=N", verbatim_type("N")});
  options.push_back({"threads", "short for --set threads=N", verbatim_type("N")});
  const CommandSyntax syntax{
      "run",
      "Run every study in a TOML config. Without --out, the results go to a new\nfolder under "
      "results/",
      "playout sevens simulate --out four\nplayout run four/run.toml --set players=3 --out three",
      with_run_flags(options)};

  const auto run = [=](std::vector<Entry> entries, const Invocation& invocation) {
    const Settings flags = take(entries, own);
    if (!flags.has("config")) throw InputError("run needs a config, as in: playout run study.toml");
    Request request = read_config(flags.text("config"));
    OutputOptions output = take_run_flags(entries, request);
    request.overrides = entries;
    if (flags.has("set")) append_all(request.overrides, list_of(flags.list("set"), parse_override));
    request.options.new_folder_name = std::filesystem::path(flags.text("config")).stem();
    output.headings = true;
    output.report = !flags.is_on("no_report") && environment_variable("PLAYOUT_NO_REPORT").empty();
    execute(request, output, invocation);
  };
  return {syntax, run, RankUse::kShared};
}

Subcommand report_command() {
  const CommandSyntax syntax{
      "report",
      "Draw a results folder's figures, and write report.html",
      "playout sevens simulate --out measured\nplayout report measured",
      {positional("results", "the folder that a run wrote", "DIR"),
       {"out", "write the report to this folder, in place of that one", verbatim_type("DIR")},
       {"python", "the interpreter to draw with (default: one that has matplotlib)",
        program_type()},
       figure_format_option(),
       {"public", "make a page that can be posted: it has no seed, deal or folder", switch_type()},
       {"no_titles", "leave the titles off the figures, for a paper that has captions",
        switch_type()},
       help_flag()}};

  const auto run = [=](std::vector<Entry> entries, const Invocation& invocation) {
    const Settings flags = take(entries, syntax.options);
    if (!flags.has("results"))
      throw InputError("report needs a results folder, as in: playout report DIR");
    const std::string& source = flags.text("results");
    ReportRequest request{source, flags.has("out") ? flags.text("out") : source,
                          flags.text_or_empty("python")};
    if (flags.has("format")) request.formats = flags.list("format");
    request.is_public = flags.is_on("public");
    request.has_titles = !flags.is_on("no_titles");
    cancel_on_signals(invocation.context.cancellation);
    print_result(write_report(request, invocation.catalog, invocation.context.cancellation) + "\n");
  };
  return {syntax, run};
}

Subcommand new_game_command() {
  const CommandSyntax syntax{
      "game new",
      "Write a commented game of your own to start from",
      "playout game new mine.py",
      {positional("file", "the .py or .cpp file to write", "FILE"), help_flag()}};

  const auto run = [=](std::vector<Entry> entries, const Invocation& /*invocation*/) {
    const Settings flags = take(entries, syntax.options);
    if (!flags.has("file")) throw InputError("game new needs a file, as in: " + syntax.example);
    write_new_game(flags.text("file"));
    print_result(
        fmt::format("Wrote a game to start from. Edit it, and then run: playout game check {}\n",
                    pasteable_word(flags.text("file"))));
  };
  return {syntax, run};
}

Subcommand play_command(CommandSyntax syntax, const MatchKind& kind) {
  syntax.options = kind.options;
  syntax.options.push_back(help_flag());
  return {syntax, std::bind_front(play_on_terminal, kind)};
}

const std::vector<Subcommand>& all_subcommands() {
  static const std::vector<Subcommand> all = {
      config_command(), report_command(),
      play_command({"sevens play", "Play a game yourself, against any strategies",
                    "playout sevens play --opponents lanes+learned+search"},
                   sevens_play()),
      new_game_command(),
      play_command({"game play", "Play your own game yourself, against any strategies",
                    "playout game new mine.py\nplayout game play mine.py --opponents careful"},
                   game_play())};
  return all;
}

}  // namespace

std::vector<Subcommand> subcommands_of(std::string_view game) {
  std::vector<Subcommand> found;
  for (const Subcommand& command : all_subcommands()) {
    if (command.syntax.name == trim(fmt::format("{} {}", game, command.verb())))
      found.push_back(command);
  }
  return found;
}

const Subcommand* find_subcommand(std::string_view name) {
  for (const Subcommand& command : all_subcommands()) {
    if (command.syntax.name == name) return &command;
  }
  return nullptr;
}

std::vector<Option> with_run_flags(std::vector<Option> options) {
  const std::vector<Option> flags = {
      {"out", "write every table, and run.toml, to this folder", verbatim_type("DIR")},
      {"resume", "go on with the run in that folder, from its checkpoint", switch_type()},
      {"force", "replace the results that playout wrote there before", switch_type()},
      {"csv", "print the main table as CSV", switch_type()},
      {"quiet", "show no progress or timings", switch_type()},
      {"dry_run", "check everything, and show what would run", switch_type()},
      help_flag()};
  append_all(options, all_in_group(HelpGroup::kRunning, flags));
  return options;
}

OutputOptions take_run_flags(std::vector<Entry>& entries, Request& request) {
  const std::vector<Option> options = with_run_flags({});
  const Settings flags = take(entries, options);
  request.options = {.out = flags.text_or_empty("out"),
                     .force = flags.is_on("force"),
                     .resume = flags.is_on("resume")};
  return {
      .csv = flags.is_on("csv"), .quiet = flags.is_on("quiet"), .dry_run = flags.is_on("dry_run")};
}

}  // namespace playout
