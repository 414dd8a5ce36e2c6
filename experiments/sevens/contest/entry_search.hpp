// Finds a contest's entries in the files and folders that the organiser names.
#pragma once

#include <string>
#include <vector>

#include "experiments/config/settings.hpp"
#include "experiments/plugins/strategy_name.hpp"

namespace playout {

/// A file that is neither an entry nor part of an entry, or a folder that was not searched.
struct Skipped {
  /// Relative to the folder that the organiser named.
  std::string path;
  std::string reason;
  std::string full_path;
};

struct EntryList {
  /// Each entry has a unique label, which is its name on the leaderboard.
  std::vector<StrategyName> entries;
  std::vector<Skipped> skipped;
};

/// The type of the option `entries`: a list of strategies and folders of entries. Parsing it reads
/// files, but never runs them.
OptionType entries_type();

/// The setting must have the type `entries_type`.
EntryList entries_in(const Setting& setting);

}  // namespace playout
