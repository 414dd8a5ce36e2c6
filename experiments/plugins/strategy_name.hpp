// What a user types wherever a strategy is named. It is parsed once, when the plan is made.
//
//   random                   a strategy that the game has built in
//   mine.py, mine.cpp        a file, or a folder, in a form that the game knows
//   study:NAME               what an earlier study of the same run found
//   function:NAME            a function of the program that called the run
//   exec:COMMAND             any other bot
//
// Every form but `exec:` may be followed by parameters and a label: mine.py:greed=0.3:as=greedy.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/parse_context.hpp"

namespace playout {

struct StrategyName;

/// Where a strategy comes from. Each kind of source is one class. This base class deals only with
/// names; each game derives a class from it that also makes strategies. Every function may throw
/// InputError.
class Source {
 public:
  virtual ~Source() = default;

  /// Reads the `assignments` that were typed after the source: `greed=0.3`, `as=greedy`.
  virtual void read_parameters(StrategyName& name, const std::vector<std::string>& assignments,
                               const ParseContext& context) const;
  /// By default the value is only stored, since users' code must be loaded to check it.
  virtual void set(StrategyName& name, const std::string& parameter, const std::string& value,
                   const ParseContext& context) const;
  /// The label without its parameters. A larger `parts`, from 1, gives a longer name, up to the
  /// whole `base`.
  virtual std::string short_name(const std::string& base, std::size_t parts) const;
};

/// `study:NAME`. It is a placeholder until a later study's roster looks up what that study found.
struct EarlierStudy : Source {
  explicit EarlierStudy(std::string study) : name(std::move(study)) {}

  std::string name;
};

/// An opponent that plays as the contestant does.
struct Self : Source {};

/// The parameter that names the strategies which a strategy expects its opponents to play.
inline constexpr const char* kAgainst = "against";

struct StrategyName {
  std::shared_ptr<const Source> source;
  /// The spelling of the source, which means the same from any working folder.
  std::string base;
  std::map<std::string, std::string> parameters;
  /// From `as=`, or empty.
  std::string alias;
  /// The name in tables. See `label_apart`.
  std::string label;
  /// The checksums of the files and weights that its play depends on.
  std::vector<Content> contents;
  /// The strategies that the parameter kAgainst names.
  std::vector<StrategyName> against;

  /// Null if the source is of another class.
  template <class Kind>
  const Kind* as() const {
    return dynamic_cast<const Kind*>(source.get());
  }
  bool is_self() const { return as<Self>() != nullptr; }

  /// For example, `:greed=0.3:need=2`.
  std::string parameters_text() const;
  /// The full name, which parses to the same strategy again.
  std::string canonical() const;

  void set(const std::string& parameter, const std::string& value) {
    source->set(*this, parameter, value, {});
  }
};

/// Parses strategy names. This class knows their syntax, and a game's subclass knows which sources
/// exist. For `function:NAME`, the front end puts a StrategyName in ParseContext::lent.
class NameReader {
 public:
  using PathTest = std::function<bool(std::string_view)>;

  virtual ~NameReader() = default;

  /// These throw InputError. Only an opponent may be `self`.
  StrategyName parse(std::string_view text, const ParseContext& context) const;
  StrategyName parse_opponent(std::string_view text, const ParseContext& context) const;

  /// Whether `text` names a built-in strategy, a study or a function. Such a name is never a path.
  bool is_reserved(std::string_view text) const;
  /// Whether `text` names a file or folder that is a strategy.
  bool names_file(std::string_view text, const ParseContext& context) const;

  /// Cuts a list of names at `separator`, except inside a command, which runs to the end of the
  /// text, and inside a path. `is_path` says what is a path, and by default `names_file` does.
  std::vector<std::string> split_list(std::string_view text, char separator,
                                      const ParseContext& context,
                                      const PathTest& is_path = {}) const;

  /// The strategy in a file that a study writes. `text` is the file's contents, since the file may
  /// not exist yet.
  virtual StrategyName saved(const std::string& path, const std::string& /*text*/) const {
    refuse(path);
  }

 protected:
  /// `word` is in lower case.
  virtual bool is_built_in(const std::string& word) const = 0;
  virtual StrategyName built_in(std::string_view word) const = 0;

  // By default, a game has no other sources.

  virtual bool is_strategy_folder(const std::string& /*path*/,
                                  const ParseContext& /*context*/) const {
    return false;
  }
  /// `parts` is the text after the path, split at colons. The function removes from its front the
  /// parts that it uses.
  virtual StrategyName file(const std::string& path, std::vector<std::string>& /*parts*/,
                            const ParseContext& /*context*/) const {
    refuse(path);
  }
  /// `command` is the text that the user typed. `line` is `cd FOLDER && COMMAND`, with the folder
  /// where it was typed.
  virtual std::shared_ptr<const Source> program(const std::string& command,
                                                const std::string& /*line*/) const {
    refuse(command);
  }

 private:
  [[noreturn]] static void refuse(const std::string& text);
  StrategyName parse_command(std::string_view text, const ParseContext& context) const;
  StrategyName parse_source(std::string_view text, std::vector<std::string>& parts,
                            const ParseContext& context) const;
  bool is_strategy_path(std::string_view text, const ParseContext& context) const;
  /// Where the source ends in `text`, and any parameters begin.
  std::size_t end_of_source(std::string_view text, const ParseContext& context) const;
};

/// Gives a distinct label to each name that has no alias. A command is shown without its folder. A
/// path is shown by its shortest ending that differs from the others.
void label_apart(const std::vector<StrategyName*>& names);

}  // namespace playout
