#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/cli/console.hpp"
#include "experiments/cli/invocation.hpp"
#include "experiments/cli/subcommands.hpp"
#include "experiments/cli/syntax.hpp"
#include "experiments/run/version.hpp"
#include "sim/sevens/vector_engine.hpp"

namespace playout {
namespace {

using Words = std::vector<std::string>;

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

void run_command(const Subcommand& command, const Words& words, const Invocation& invocation) {
  if (printed_help(words, command.syntax)) return;
  command.run(parse_flags(words, command.syntax.options), invocation);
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
  if (const Subcommand* const command = find_subcommand(game + " " + verb)) {
    run_command(*command, words, invocation);
    return;
  }
  Words verbs = list_of(subcommands_of(game), &Subcommand::verb);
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
  const Subcommand* found = find_subcommand(command);
  if (found == nullptr && words.size() > 1)
    found = find_subcommand(command + " " + lower_case(words[1]));
  return found == nullptr ? RankUse::kShared : found->rank_use;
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
  } else if (const Subcommand* const found = find_subcommand(command)) {
    run_command(*found, words, invocation);
  } else if (contains(games, command)) {
    run_game(command, words, invocation);
  } else {
    Words known = games;
    append_all(known, list_of(subcommands_of(""), &Subcommand::verb));
    append_all(known, {"--help", "--version"});
    const std::string hint = command.ends_with(".toml") ? "a config is run with: playout run CONFIG"
                                                        : suggest(command, known);
    throw InputError("unknown command " + quote(command) + "; " + hint);
  }
}

}  // namespace playout
