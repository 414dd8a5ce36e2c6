// A contest may have a head start: the sums of some first games, saved for all its entries
// together. Its blocks then go on from where the head start ends.
#pragma once

#include <string>
#include <vector>

#include "experiments/run/study.hpp"

namespace playout {

/// Beside the entries' wins and their squared gaps, a head start's tally has these parts.
inline constexpr const char* kMovesPart = "moves";
inline constexpr const char* kIllegalMovesPart = "illegal moves";

struct HeadStartItem {
  /// The name under which a checkpoint keeps it. Other entries give another name.
  std::string name;
  std::size_t entries;
};
HeadStartItem head_start_of(const Settings& settings, Environment& environment);

/// That item's records. Each step is a range of games, and its records are the incidents in them,
/// each after the number of its entry.
std::vector<std::uint64_t> encode_head_start(const std::vector<Chunk>& steps);

}  // namespace playout
