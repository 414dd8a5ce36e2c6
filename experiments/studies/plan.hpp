// From what was asked to what will run. All bad input is refused here, before any work starts.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "experiments/config/request.hpp"
#include "experiments/studies/study.hpp"

namespace playout {

/// Over all the studies of a run.
inline constexpr std::size_t kMostGridPoints = 10'000;

struct Study {
  std::string name;
  const StudyKind* kind = nullptr;
  /// Every option that has a value, with all the steps of a grid.
  std::vector<Setting> settings;
  /// The grid's points, the last declared option changing fastest, and the job for each.
  std::vector<Settings> grid;
  std::vector<Job> jobs;
};

/// The tables that the study may write, the main one first.
std::vector<std::string> tables_of(const Study& study);

using Plan = std::vector<Study>;

/// An override for one study beats one for all, which beats the study's own entry, which beats the
/// config's default, which beats the option's.
Plan make_plan(const Request& request);

}  // namespace playout
