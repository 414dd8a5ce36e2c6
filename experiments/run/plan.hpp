// From what was asked to what will run. All bad input is refused here, before any work starts.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "experiments/config/request.hpp"
#include "experiments/run/study.hpp"

namespace playout {

struct Study {
  std::string name;
  const StudyKind* kind = nullptr;
  /// Every option that has a value, with all the steps of a grid.
  std::vector<Setting> settings;
  /// The grid's points, the last declared option changing fastest, and the job for each.
  std::vector<Settings> grid;
  std::vector<Job> jobs;

  /// Those that it may write, the main one first.
  std::vector<std::string> tables() const;
  /// The name of a table's file in the results folder.
  std::string file_of(const std::string& table) const { return name + "/" + table + ".csv"; }
  /// All that its results depend on beside its options.
  std::vector<Content> contents() const;
  /// Whether any of that can be read only once, as a pipe can.
  bool reads_a_stream() const;
  /// The options that overrule an input file although they have their defaults.
  std::vector<std::string> given_defaults() const;
};

using Plan = std::vector<Study>;

/// An override for one study beats one for all, which beats the study's own entry, which beats the
/// config's default, which beats the option's.
Plan make_plan(const Request& request, const Catalog& catalog, Environment& environment);

/// Runs one of the study's jobs on the threads that it names, or else on `threads`, or with 0 on
/// all usable cores.
void run_job(const Study& study, std::size_t index, int threads, Driver& driver, Results& results);

}  // namespace playout
