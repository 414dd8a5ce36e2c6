// A contest that is resumed from checkpoint format 1 has a "head start". That format stored the
// sums for all the entries together, and not single games, so it can't be converted to blocks. The
// sums are kept as they are, and the blocks continue from the game at which they end.
#pragma once

#include <string>
#include <vector>

#include "experiments/run/study.hpp"

namespace playout {

/// A head start's tally has these parts, as well as the entries' wins and squared differences.
inline constexpr const char* kMovesPart = "moves";
inline constexpr const char* kIllegalMovesPart = "illegal moves";

struct HeadStartItem {
  /// The name under which a checkpoint stores the head start. It depends on all the entries.
  std::string name;
  std::size_t entries;
};
HeadStartItem head_start_of(const Settings& settings, Environment& environment);

/// Encodes a head start as the records of its item. Each step is a range of games. A step's records
/// are the incidents in those games, each preceded by its entry's index.
std::vector<std::uint64_t> encode_head_start(const std::vector<Chunk>& steps);

}  // namespace playout
