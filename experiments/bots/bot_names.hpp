// How a bot is named: `entry.py`, `entry.py:function`, a folder that holds `human_turn.py`, or
// `exec:COMMAND`. The standard spelling means the same from any working folder.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace playout {

inline constexpr std::string_view kEntryFunction = "human_turn";
inline constexpr std::string_view kEntryFile = "human_turn.py";

/// Whether `text` starts with `exec:`.
bool names_command(std::string_view text);

/// Whether `text` can only be meant as a bot, as opposed to a bare word.
bool looks_like_bot(std::string_view text);

/// Relative paths, and commands, start at `folder`. Throws InputError.
std::string standard_bot_name(std::string_view text, const std::string& folder);

/// Cuts a list of strategies at `separator`, except inside a command or the path of something that
/// exists. A command runs to the end of the text.
std::vector<std::string> split_strategies(std::string_view text, char separator,
                                          const std::string& folder = "");

struct PythonEntry {
  std::string file;
  std::string function;
};

/// The functions below take standard spellings. This one is empty for a command.
std::optional<PythonEntry> python_entry(const std::string& name);

/// What a shell must run for an `exec:` bot.
std::string shell_command(const std::string& name);

/// The source files that a bot may depend on: the Python files beside and below an entry, or the
/// files that a command names.
std::vector<std::string> bot_files(const std::string& name);

/// What tables call these strategies: a command without its folder, and as little of the end of a
/// path as tells it from the others. Other names stay as they are.
std::vector<std::string> strategy_labels(const std::vector<std::string>& names);

}  // namespace playout
