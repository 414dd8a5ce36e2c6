// A fingerprint lists what a run's results depend on. A run may use a checkpoint only if their
// fingerprints match. Every byte that is made here is part of the checkpoint's format.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "experiments/run/plan.hpp"

namespace playout {

/// Each study's kind, the options that shape its results, and the checksums of its contents.
std::string fingerprint(const Plan& plan);

/// A fingerprint's values, by their keys.
using Facts = std::map<std::string, std::string>;
Facts decode_fingerprint(const std::string& fingerprint);
/// The key under which a fingerprint has the checksum of the Content with this name.
std::string input_key(const std::string& content);

struct FingerprintChange {
  /// Describes the first difference that makes the saved tallies useless. It is "" if there is
  /// none.
  std::string mismatch;
  /// The studies whose saved tallies are still valid, but whose tables must be made again.
  std::vector<const Study*> outdated;
  /// Describes the first difference in an option with the trait kNamesItems, or in its files.
  std::string item_change;
};

FingerprintChange change_since(const Facts& saved, const Plan& plan);

/// Encodes the observations like a fingerprint. Everything in `saved` is kept, and `now` adds to
/// it.
std::string encode_observations(const Observations& now, const std::string& saved = "");
/// Describes the first observation that disagrees with those in `saved`. Returns "" if all agree.
std::string disagreement(const Observations& now, const std::string& saved);

/// A name for each of the study's jobs. Options that change only the amount of work or its speed
/// don't affect the names.
std::vector<std::string> job_names(const Study& study);

/// Encodes what the study's tables depend on besides the fingerprint, such as the number of games
/// and the grid.
std::string extents(const Study& study);

}  // namespace playout
