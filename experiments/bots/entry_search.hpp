// From what an organiser names to the entries of a contest.
#pragma once

#include <string>
#include <vector>

#include "experiments/config/option.hpp"

namespace playout {

struct ContestEntry {
  /// Its name on the leaderboard, which no other has.
  std::string label;
  /// In its standard spelling.
  std::string strategy;
};

/// A file that is no entry and no part of one, or a folder that was not searched.
struct Skipped {
  /// From the folder that was named.
  std::string path;
  std::string reason;
};

struct Field {
  std::vector<ContestEntry> entries;
  std::vector<Skipped> skipped;
};

/// A list of strategies and folders of entries.
Type entries_type();

/// Takes the values of an `entries_type()`. It reads files, and runs none.
Field find_entries(const std::vector<std::string>& names);

}  // namespace playout
