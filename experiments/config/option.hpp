// An option is declared once. That one declaration gives its flag, its config key, its default,
// its check, its help line, its line in run.toml and its column in the tables.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace playout {

/// What an option's values are. Values are kept as text, in one standard spelling each.
struct Type {
  enum class Syntax { kText, kCount, kNumber, kSwitch };

  Syntax syntax = Syntax::kText;
  /// Stands for the value in help: `--games N`.
  std::string placeholder;
  /// Checks `text` and gives its standard spelling, or throws InputError. Relative paths start at
  /// `folder`.
  std::function<std::string(std::string_view text, const std::string& folder)> standardise;
  /// Set if the option holds a list: cuts one typed text into its items. Any other option, given a
  /// list, makes a grid.
  std::function<std::vector<std::string>(std::string_view text)> split;
  /// Set if a value may stand for files: lists the files and folders behind one standard value. A
  /// run can be resumed only while they hold the same bytes.
  std::function<std::vector<std::string>(const std::string& value)> input_files;
};

Type count_type(std::uint64_t least, std::uint64_t most);
/// Strictly between its bounds.
Type number_type(double above, double below);
/// One of `words`, in any letter case.
Type choice_type(std::vector<std::string> words);
/// True or false; the bare flag means true.
Type switch_type();
/// Any text that `standardise` accepts.
Type text_type(std::string placeholder, std::function<std::string(std::string_view)> standardise);
/// A file or folder to read, made absolute, or `-` for standard input.
Type path_type();
/// A file to write, made absolute.
Type output_path_type();
/// Items of another type, between commas.
Type list_type(Type item);

/// What an option changes.
enum class Effect {
  kResults,  ///< The answers. Every table gets a column for it, unless it has one of that name.
  kRows,     ///< The answers, but the rows already show it, so it gets no column.
  kExtent,   ///< Only how far the same work goes on, as `games` does.
  kSpeed,    ///< Nothing in any table, as `threads` and `engine` don't.
};

struct Option {
  /// The config key. The flag is the same with - for _.
  std::string name;
  std::string help;
  Type type;
  std::optional<std::string> fallback;
  Effect effect = Effect::kResults;
  bool required = false;
  /// Takes the words on the command line that follow no flag.
  bool positional = false;
  /// Other names for the flag. One of a single letter is typed with a single dash.
  std::vector<std::string> aliases;
};

/// `--max-games` for `max_games`.
std::string flag_for(std::string_view key);

/// `max_games` for `Max-Games`.
std::string standard_key(std::string_view typed);

}  // namespace playout
