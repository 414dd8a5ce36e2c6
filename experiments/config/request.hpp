// What the user asked for, in a config or in flags, before any of it is checked.
#pragma once

#include <string>
#include <vector>

namespace playout {

/// One `key = value`, or one flag.
struct Entry {
  /// In its standard spelling.
  std::string key;
  std::vector<std::string> values;
  /// Whether it was written in brackets, whose items are taken as they stand and never cut again.
  bool bracketed = false;
  /// `study.toml:7` or `--set games`; empty for a flag, which is its own place.
  std::string place;
  /// Where its relative paths start; empty for the working folder.
  std::string folder;
};

struct StudyRequest {
  std::string place;
  /// With `name` and `kind` among them.
  std::vector<Entry> entries;
};

struct Request {
  std::vector<Entry> defaults;
  std::vector<StudyRequest> studies;
  /// From `--set`. A key may start with a study's name and a point.
  std::vector<Entry> overrides;
};

}  // namespace playout
