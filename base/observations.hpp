// Facts about users' code that a run learns by building and playing it. Like the files' checksums,
// they must match before a run is resumed or another MPI rank joins it.
#pragma once

#include <map>
#include <string>

namespace playout {

struct Observation {
  /// Marks a byte of `bytes` whose value is not known.
  static constexpr char kUnknown = '\0';

  /// The message for the user if two runs differ: "mine.cpp plays other moves".
  std::string difference;
  /// Two runs are compared only at the places where both know the byte.
  std::string bytes;
};

/// The key says what was observed, and under which conditions. Checkpoints store the keys and the
/// bytes, so a new way to compute the bytes needs a new key.
using Observations = std::map<std::string, Observation>;

}  // namespace playout
