// From what an organiser names to the entries of a contest.
#pragma once

#include <string>
#include <vector>

#include "experiments/config/settings.hpp"
#include "experiments/plugins/strategy_name.hpp"

namespace playout {

/// A file that is no entry and no part of one, or a folder that was not searched.
struct Skipped {
  /// From the folder that was named.
  std::string path;
  std::string reason;
  std::string full_path;
};

struct EntryList {
  /// Each is labelled with its name on the leaderboard, which no other has.
  std::vector<StrategyName> entries;
  std::vector<Skipped> skipped;
};

/// A list of strategies and folders of entries. It reads files, and runs none.
OptionType entries_type();

/// Takes a setting of that type.
EntryList entries_in(const Setting& setting);

}  // namespace playout
