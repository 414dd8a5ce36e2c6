#include <array>
#include <utility>

#include <fmt/core.h>

#include "base/display_width.hpp"
#include "base/text.hpp"
#include "experiments/cli/subcommands.hpp"
#include "experiments/cli/syntax.hpp"

namespace playout {
namespace {

/// A term, and beside it its meaning, wrapped to the width of a terminal.
std::string definition(const std::string& term, const std::string& meaning) {
  constexpr std::size_t kIndent = 26;
  constexpr std::size_t kWidth = 80;
  std::string text;
  std::string line = "  " + term;
  if (display_width(line) >= kIndent) text = std::exchange(line, "") + "\n";
  for (const std::string& word : split(meaning, " ")) {
    if (display_width(line) > kIndent && display_width(line + word) >= kWidth) {
      text += std::exchange(line, "") + "\n";
    }
    if (line.size() < kIndent) line.resize(kIndent, ' ');
    line += " " + word;
  }
  return text + line + "\n";
}

std::string option_help(const Option& option) {
  std::string term = join(flags_of(option), ", ");
  if (!option.type.placeholder.empty()) term += " " + option.type.placeholder;

  std::string meaning = option.help;
  if (option.has(kRequired)) meaning += " (required)";
  if (option.default_value && !option.default_value->empty() &&
      option.type.syntax != OptionType::Syntax::kSwitch) {
    meaning += " (default: " + *option.default_value + ")";
  }
  return definition(term, meaning);
}

/// " FILE", if one of the options takes the words that follow no flag.
std::string positional_help(const std::vector<Option>& options) {
  for (const Option& option : options) {
    if (option.has(kPositional)) return " " + option.type.placeholder;
  }
  return "";
}

std::string example_lines(const std::string& example) {
  return "  " + join(split(example, "\n"), "\n  ") + "\n";
}

/// The flags under their headings, which bash completion recognises by their first word.
std::string flags_help(const std::vector<Option>& options) {
  constexpr std::array kHeadings = {"Flags",
                                    "Flags for the rules",
                                    "Flags for precision",
                                    "Flags for more tables",
                                    "Flags for Python code and bots",
                                    "Flags for running and output"};
  std::array<std::string, kHeadings.size()> groups;
  for (const Option& option : options)
    groups.at(static_cast<std::size_t>(option.group)) += option_help(option);
  std::string text;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    if (!groups[i].empty()) text += fmt::format("\n{}:\n{}", kHeadings[i], groups[i]);
  }
  return text;
}

}  // namespace

std::string commands_help(const Catalog& catalog, const std::string& game) {
  std::string commands;
  std::string example = game.empty() ? "playout sevens simulate --strategy lanes,random" : "";
  const auto add_subcommands = [&](const std::string& owner) {
    for (const Subcommand& command : subcommands_of(owner)) {
      const CommandSyntax& syntax = command.syntax;
      std::string term = game.empty() ? syntax.name : command.verb();
      if (owner.empty()) term += positional_help(syntax.options);
      commands += definition(term, syntax.summary.substr(0, syntax.summary.find(". ")));
    }
  };
  if (game.empty()) add_subcommands("");
  std::string previous_game;
  for (const StudyKind& kind : catalog.kinds()) {
    if (!game.empty() && kind.game() != game) continue;
    if (std::exchange(previous_game, kind.game()) != kind.game()) add_subcommands(kind.game());
    const std::string verb = kind.is_default ? "[" + kind.verb() + "]" : kind.verb();
    commands += definition(game.empty() ? kind.game() + " " + verb : verb, kind.summary);
    if (example.empty()) example = kind.example;
  }
  const std::string program = game.empty() ? "playout" : "playout " + game;
  return fmt::format(
      "Usage: {0} COMMAND [FLAGS]\n\nCommands:\n{1}\nExample:\n{2}\n"
      "See a command's flags with: {0} COMMAND --help\nSee the version with: playout --version\n",
      program, commands, example_lines(example));
}

std::string command_help(const CommandSyntax& command) {
  const auto& [name, summary, example, options, tables] = command;
  std::string text =
      fmt::format("Usage: playout {}{} [FLAGS]\n\n{}.\n\nExample:\n{}{}", name,
                  positional_help(options), summary, example_lines(example), flags_help(options));
  if (tables.empty()) return text;
  return text +
         "\nA flag that takes one number or word also takes several, as in 2,3,4 or 2..8. The\n"
         "study then runs once for each value.\n\nTables: " +
         join(tables, ", ") + "\n";
}

}  // namespace playout
