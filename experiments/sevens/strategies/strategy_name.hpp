// What a user types wherever a strategy is named. It is parsed once, when the plan is made, and
// nothing later looks at the disk to learn what it means.
//
//   lanes, search            a built-in strategy
//   mine.policy              a trained policy
//   mine.py, mine.py:play    a Python function; also a folder that holds human_turn.py
//   mine.cpp, mine.so        a position strategy in C++
//   study:NAME               what an earlier study of the same run found
//   function:NAME            a function of the Python program that called the run
//   exec:COMMAND             any other bot
//
// Any but a command may go on with parameters and a label: mine.py:greed=0.3:as=greedy.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/parse_context.hpp"
#include "experiments/sevens/bots/bot.hpp"
#include "sim/sevens/policy.hpp"
#include "sim/sevens/strategies/built_in.hpp"

namespace playout {

inline constexpr std::string_view kEntryFunction = "human_turn";
inline constexpr std::string_view kEntryFile = "human_turn.py";

/// C++ source, or a shared library that was made from some.
struct CompiledFile {
  std::string file;
  bool is_library = false;
};

class HostFunction;

struct EarlierStudy {
  std::string name;
};

/// As an opponent, whatever the contestant plays.
struct Self {};

/// Sees every hand, so it is no player: only the exact solver can follow it.
struct Clairvoyant {};

struct StrategyName {
  /// Its kind, and all that it takes to make one.
  std::variant<const sevens::BuiltIn*, sevens::Policy, PythonFunction, CompiledFile, ShellCommand,
               HostFunction*, EarlierStudy, Self, Clairvoyant>
      source;
  /// The spelling of the source, which means the same from any working folder.
  std::string base;
  /// As they were typed. Only the strategy itself knows which it has, unless it is built in.
  std::map<std::string, std::string> parameters;
  /// From `as=`, or empty.
  std::string alias;
  /// What tables call it: see `label_apart`.
  std::string label;
  /// The checksums of its files and weights: the Python files beside and below a Python one, those
  /// that a C++ one includes, and those that a command names.
  std::vector<Content> contents;

  /// For `search`, how it takes the others to play. The parameter `against` has their names.
  std::vector<StrategyName> against;

  template <class Kind>
  bool is() const {
    return std::holds_alternative<Kind>(source);
  }

  /// `:greed=0.3:need=2`.
  std::string parameters_text() const;
  /// The whole name, to be parsed again.
  std::string canonical() const;

  /// Throws InputError for what a built-in strategy doesn't take.
  void set(const std::string& parameter, const std::string& value,
           const ParseContext& context = {});
};

/// Throws InputError.
StrategyName parse_strategy_name(std::string_view text, const ParseContext& context);

/// Whether `text` is a built-in name, a study's or a function's, with any options. Such a word
/// never stands for a path.
bool names_built_in(std::string_view text);

/// Whether `text` is `self`, which only an opponent may be.
bool names_self(std::string_view text);

/// Whether `text` names a file or folder that is a strategy.
bool names_strategy_file(std::string_view text, const ParseContext& context);

/// Cuts a list of strategies at `separator`, except inside a command, which runs to the end of the
/// text, and inside a path that `is_path` accepts. Built-in names are always cut apart.
std::vector<std::string> split_strategies(std::string_view text, char separator,
                                          const std::function<bool(std::string_view)>& is_path);

/// Labels each name that has no alias: a command without its folder, and a path with as little of
/// its end as tells it from the others.
void label_apart(const std::vector<StrategyName*>& names);

/// The weights of a built-in strategy that has any.
std::vector<Content> contents_of(const sevens::BuiltIn& strategy);

}  // namespace playout
