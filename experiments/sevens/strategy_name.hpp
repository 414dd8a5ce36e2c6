// What a user types wherever a strategy is named. It is parsed once, when the plan is made, and
// nothing later looks at the disk to learn what it means.
//
//   lanes, search:samples=512     a built-in strategy
//   mine.policy                   a trained policy
//   entry.py, entry.py:function   a Python entry; also a folder that holds human_turn.py
//   exec:COMMAND                  any other bot
#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "experiments/config/option.hpp"
#include "sim/sevens/policy.hpp"
#include "sim/sevens/strategies/built_in.hpp"

namespace playout {

inline constexpr std::string_view kEntryFunction = "human_turn";
inline constexpr std::string_view kEntryFile = "human_turn.py";

struct PythonEntry {
  std::string file;
  std::string function;
};

struct ShellCommand {
  /// As it was typed, and as a shell must run it: after a change to the folder where it was typed.
  std::string command;
  std::string line;
};

/// Sees every hand, so it is no player: only the exact solver can follow it.
struct Clairvoyant {};

struct StrategyName {
  /// Its kind, and all that it takes to make one.
  std::variant<const sevens::BuiltIn*, sevens::Policy, PythonEntry, ShellCommand, Clairvoyant>
      source;
  /// Means the same from any working folder.
  std::string canonical;
  /// What tables call it: see `label_apart`.
  std::string label;
  sevens::OptionValues parameters;
  /// The checksums of its files and weights. Those of a Python entry are of the Python files beside
  /// and below it, and those of a command of the files that it names.
  std::vector<Content> contents;

  bool is_bot() const {
    return std::holds_alternative<PythonEntry>(source) ||
           std::holds_alternative<ShellCommand>(source);
  }
};

/// Throws InputError.
StrategyName parse_strategy_name(std::string_view text, const ParseContext& context);

/// Whether `text` is a built-in name, with any options. Such a word never stands for a path.
bool names_built_in(std::string_view text);

/// Whether `text` names a file or folder that is a strategy.
bool names_strategy_file(std::string_view text, const ParseContext& context);

/// Cuts a list of strategies at `separator`, except inside a command, which runs to the end of the
/// text, and inside a path that `is_path` accepts. Built-in names are always cut apart.
std::vector<std::string> split_strategies(std::string_view text, char separator,
                                          const std::function<bool(std::string_view)>& is_path);

/// Labels each name: a command without its folder, and a path with as little of its end as tells it
/// from the others.
void label_apart(const std::vector<StrategyName*>& names);

/// The weights of a built-in strategy that has any.
std::vector<Content> contents_of(const sevens::BuiltIn& strategy);

}  // namespace playout
