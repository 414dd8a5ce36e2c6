// An option is declared once. That one declaration gives its flag, its config key, its default,
// its check, its help line, its line in run.toml and its column in the tables.
#pragma once

#include <any>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/parse_context.hpp"

namespace playout {

/// One checked value of an option.
struct Value {
  /// Its canonical spelling, which means the same from any working folder.
  std::string text;
  /// How tables show it. If this is empty, they show `text`.
  std::string label;
  /// The files that it stands for, with their checksums.
  std::vector<Content> contents;
  /// The parsed object, for a type whose text can't be parsed again without reading files.
  std::any parsed;

  const std::string& shown() const { return label.empty() ? text : label; }
};

struct OptionType {
  enum class Syntax { kText, kCount, kNumber, kSwitch };

  Syntax syntax = Syntax::kText;
  /// Stands for the value in help: `--games N`.
  std::string placeholder;
  /// Throws InputError.
  std::function<Value(std::string_view text, const ParseContext&)> parse;
  /// Cuts one typed text into items. Only an option that holds a list has it. Giving a list to any
  /// other option makes a grid.
  std::function<std::vector<std::string>(std::string_view text, const ParseContext&)> split;
  /// Whether a grid may be typed without brackets, as `2,3,4` or `2..8`. No value of such a type
  /// has a comma.
  bool has_short_lists = false;

  bool is_list() const { return split != nullptr; }
};

OptionType count_type(std::uint64_t least, std::uint64_t most);
/// A number above `above` and below `below`.
OptionType number_type(double above, double below);
/// One of `words`, in any letter case.
OptionType choice_type(std::vector<std::string> words);
/// True or false; the bare flag means true.
OptionType switch_type();
/// `canonical` returns the canonical spelling of a text, or throws InputError if it is not valid.
OptionType text_type(std::string placeholder,
                     std::function<std::string(std::string_view)> canonical);
/// The same for single words or numbers, so that `a,b` makes a grid.
OptionType word_type(std::string placeholder,
                     std::function<std::string(std::string_view)> canonical);
/// A file to read, made absolute, or `-` for standard input.
OptionType path_type();
/// A file to write, made absolute.
OptionType output_path_type();
/// A program's name, or its path made absolute.
OptionType program_type();
/// Items of another type, between commas.
OptionType list_type(OptionType item);
/// A list whose texts are never cut at commas. Several texts make one list, and not a grid.
OptionType pieces_type(OptionType piece);

/// For a list of items such as `a=1,2`: cuts `a=1,2,b=3` before `b`.
std::vector<std::string> split_assignments(std::string_view text, const ParseContext& context);

/// What an option changes.
enum class Effect {
  kResults,  ///< The answers. Every table gets a column for it, unless it has one of that name.
  kRows,     ///< The answers, but the rows already show it, so it gets no column.
  kExtent,   ///< Only how far the same work goes on, as `games` does.
  kSpeed,    ///< Nothing in any table. Examples are `threads` and `engine`.
};

/// Traits are combined with `|`.
enum OptionTrait : unsigned {
  kRequired = 1,
  /// It takes the words on the command line that follow no flag.
  kPositional = 2,
  /// It changes only how results are reported or when the work stops, and not what the work adds
  /// up. So a resumed run may change it.
  kLeavesTallies = 4,
  /// If the user gives it, even with its default value, it overrides a column of the input file.
  kOverrulesInput = 8,
  /// The study saves each item of work under a name that says what the item depends on. So a
  /// resumed run may change this option, and the files that it names.
  kNamesItems = 16,
  /// It holds a list whose items have no commas, and a list of such lists makes a grid.
  kTakesLists = 32,
  /// Its items are like `goal=50,100`, and each acts as an option of its own, such as `rule_goal`.
  kNamesOptions = 64,
  /// It was made from an item of a kNamesOptions option, so run.toml leaves it out.
  kIsNamed = 128,
  /// Its items are like `a=1,2`, and a config may give them as a TOML table: `{a = [1, 2]}`.
  kTakesTable = 256,
};

inline constexpr std::nullopt_t kNoDefault = std::nullopt;

/// The heading under which the help lists an option, in the order of the help.
enum class HelpGroup { kCommon, kRules, kPrecision, kTables, kBots, kRunning };

class Settings;

struct Option {
  /// The config key. The flag is the same with - for _.
  std::string name;
  std::string help;
  OptionType type;
  std::optional<std::string> default_value;
  Effect effect = Effect::kResults;
  unsigned traits = 0;
  /// Other names for the flag. One of a single letter is typed with a single dash.
  std::vector<std::string> aliases;
  /// Optional. Returns the value that a grid point's other options force on this option, if any, or
  /// "" if they make it meaningless. Throws InputError if the user insists on a different value.
  std::function<std::optional<std::string>(const Settings&)> implied;
  HelpGroup group = HelpGroup::kCommon;

  bool has(OptionTrait trait) const { return (traits & trait) != 0; }
  bool shapes_results() const { return effect == Effect::kResults || effect == Effect::kRows; }
};

inline Option in_group(HelpGroup group, Option option) {
  option.group = group;
  return option;
}

inline std::vector<Option> all_in_group(HelpGroup group, std::vector<Option> options) {
  for (Option& option : options) option.group = group;
  return options;
}

/// `--max-games` for `max_games`.
std::string flag_for(std::string_view key);

}  // namespace playout
