// What the user asked for, in a config or in flags, before any of it is checked.
#pragma once

#include <string>
#include <vector>

namespace playout {

/// Who gave a value, which decides whether another value may override it.
enum class Origin {
  kDefault,   ///< Nobody: it is the option's default.
  kRecord,    ///< A run.toml, which spells out the defaults too.
  kTopLevel,  ///< The top of a config, for every study that takes it.
  kOwn,       ///< A flag, `--set`, or a key of the study itself.
};

/// One `key = value`, or one flag.
struct Entry {
  /// In its canonical spelling.
  std::string key;
  std::vector<std::string> values;
  /// Whether it was written as a list in brackets. Its values are then never cut at commas.
  bool bracketed = false;
  /// `study.toml:7` or `--set games`; empty for a flag, since messages name the flag itself.
  std::string place;
  /// Where its relative paths start; empty for the working folder.
  std::string folder;
  Origin origin = Origin::kOwn;
  /// The inner lists, if it is a list of lists. An option that takes no such list reads `values`,
  /// and refuses the entry if that is empty.
  std::vector<std::vector<std::string>> lists;
  /// Whether it was a TOML table. `{a = [1, 2]}` has the value `a=1,2`.
  bool is_table = false;
};

struct StudyRequest {
  std::string place;
  /// They include `name` and `kind`.
  std::vector<Entry> entries;
};

/// Where a run writes, and what it does with earlier results there. None of it changes a result.
struct RunOptions {
  /// The results folder, or "" for none.
  std::string out;
  /// If `out` is empty, the run makes a folder under results/ from this name and the time.
  std::string new_folder_name;
  bool force = false;
  bool resume = false;

  bool has_folder() const { return !out.empty() || !new_folder_name.empty(); }
};

struct Request {
  std::vector<Entry> defaults;
  std::vector<StudyRequest> studies;
  /// From `--set`. A key may start with a study's name and a point.
  std::vector<Entry> overrides;
  RunOptions options;
};

}  // namespace playout
