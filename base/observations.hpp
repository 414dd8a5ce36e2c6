// What a run finds out about users' code by building it and by playing it. It adds to the checksums
// of the files: a run is resumed, or joined by another rank, only if the two sides don't disagree.
#pragma once

#include <map>
#include <string>

namespace playout {

struct Observation {
  /// Stands in `bytes` for one that could not be found out.
  static constexpr char kUnknown = '\0';

  /// What to tell the user if it differs: "mine.cpp plays other moves".
  std::string difference;
  /// Two runs are compared only at the places where both know the byte.
  std::string bytes;
};

/// By a key that says what was observed, and under which conditions. Checkpoints hold the keys and
/// the bytes, so a new way to find the bytes needs a new key.
using Observations = std::map<std::string, Observation>;

}  // namespace playout
