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
  /// Whether it was written in brackets, whose items are taken as they stand and never cut again.
  bool bracketed = false;
  /// `study.toml:7` or `--set games`; empty for a flag, which is its own place.
  std::string place;
  /// Where its relative paths start; empty for the working folder.
  std::string folder;
  Origin origin = Origin::kOwn;
  /// The inner lists, if it is a list of lists. Then `values` is empty, unless the front end
  /// fills it for the options that don't take a list of lists.
  std::vector<std::vector<std::string>> lists;
};

struct StudyRequest {
  std::string place;
  /// With `name` and `kind` among them.
  std::vector<Entry> entries;
};

/// Where a run writes, and what it does about results that are there. None of it changes a result.
struct RunOptions {
  /// The results folder, or "" for none.
  std::string out;
  /// If set, a new folder under results/, named for this and the time, stands in for `out`.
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
