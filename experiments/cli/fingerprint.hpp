// What a run's results depend on. A checkpoint serves only a run with the same fingerprint.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "experiments/studies/plan.hpp"

namespace playout {

/// Each study's kind and the options that shape its results, and a checksum of each input file.
std::string fingerprint(const Plan& plan);

/// In words, the first way in which `plan` departs from a `saved` fingerprint, or "" for none.
std::string departure(const std::string& saved, const Plan& plan);

/// The files and folders behind the settings that shape results.
std::vector<std::string> input_files(const std::vector<Setting>& settings);

/// Of a file's bytes, or of the names and bytes in a folder. Each path is read once in a run. Empty
/// for what can be read only once, such as a pipe or standard input.
std::optional<std::uint64_t> input_checksum(const std::string& path);

/// For each of the study's jobs, a name that stays the same when only extents or speeds change.
std::vector<std::string> job_names(const Study& study);

/// The rest of what the study's tables depend on: how far its work goes, and its grid.
std::string extents(const Study& study);

}  // namespace playout
