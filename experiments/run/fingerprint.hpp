// What a run's results depend on. A checkpoint serves only a run whose fingerprint matches its own.
// Every byte that is made here is part of the checkpoint's format.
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
/// The key of the checksum of the Content with this name.
std::string input_key(const std::string& content);

struct FingerprintChange {
  /// In words, the first difference that makes the saved tallies useless, or "" for none.
  std::string mismatch;
  /// The studies that make other tables of the same tallies.
  std::vector<const Study*> outdated;
  /// In words, the first difference in an option with the trait kNamesItems, or in its files.
  std::string of_items;
};

FingerprintChange change_since(const Facts& saved, const Plan& plan);

/// The observations as a fingerprint, with all that the `saved` one, if any, knows beyond them.
std::string encode_observations(const Observations& now, const std::string& saved = "");
/// In words, the first observation that disagrees with the `saved` ones, or "" for none.
std::string disagreement(const Observations& now, const std::string& saved);

/// For each of the study's jobs, a name that stays the same when only extents or speeds change.
std::vector<std::string> job_names(const Study& study);

/// The rest of what the study's tables depend on, such as how far its work goes, and its grid.
std::string extents(const Study& study);

}  // namespace playout
