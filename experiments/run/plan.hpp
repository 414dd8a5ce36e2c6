// Turns a request into a plan of jobs. All bad input is refused here, before any work starts.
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

  /// The names of the tables that it may write, the main table first.
  std::vector<std::string> tables() const;
  /// The name of a table's file in the results folder.
  std::string file_of(const std::string& table) const { return name + "/" + table + ".csv"; }
  /// The files and built-in data that its results depend on.
  std::vector<Content> contents() const;
  /// Whether one of its contents can be read only once, such as a pipe.
  bool reads_a_stream() const;
  /// The options that the user set to their default values. Being set, they overrule an input file.
  std::vector<std::string> given_defaults() const;
};

using Plan = std::vector<Study>;

/// An option takes its value from the first of these that has one: an override for this study, an
/// override for all studies, the study's own entry, the config's top level, and the option's
/// default.
Plan make_plan(const Request& request, const Catalog& catalog, Environment& environment);

/// Runs one of the study's jobs. It uses `threads` threads unless the job sets its own number; 0
/// means all usable cores.
void run_job(const Study& study, std::size_t index, int threads, Driver& driver, Results& results);

}  // namespace playout
