// A study turns options into tables. Each kind is one file here, declared below and listed
// in catalog.cpp.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "experiments/config/option.hpp"
#include "experiments/config/settings.hpp"
#include "experiments/driver/driver.hpp"
#include "experiments/output/results.hpp"

namespace playout {

/// One grid point of a study, checked and ready.
struct Job {
  /// For --dry-run: "40,000,000 games".
  std::string size;
  std::function<void(Driver&, Results&)> run;
};

struct StudyKind {
  /// `sevens.simulate` in a config, and `sevens simulate` on the command line.
  std::string name;
  /// One line for the help, and one whole command.
  std::string summary;
  std::string example;
  /// The catalog adds `seed` and `threads`, unless the study declares its own.
  std::vector<Option> options;
  /// The tables that it may write, the main one first.
  std::vector<std::string> tables;
  /// Makes the checks that span several options, and does none of the work: every job of a run is
  /// prepared before the first one starts.
  std::function<Job(const Settings&)> prepare;
  /// Whether the first word of its name is enough on the command line.
  bool is_default = false;
  /// Optional. Names the main table, for a study whose options decide which it is.
  std::function<std::string(const Settings&)> main_table;

  std::string game() const { return name.substr(0, name.find('.')); }
  std::string verb() const { return name.substr(name.find('.') + 1); }
};

// Each is defined in the file of its name.
StudyKind sevens_simulate();
StudyKind sevens_contest();
StudyKind sevens_replay();
StudyKind sevens_exact();
StudyKind sevens_train();
StudyKind sevens_tournament();
StudyKind sevens_advise();
StudyKind sevens_strategies();
StudyKind dimension_solve();
StudyKind dimension_sweep();
StudyKind dimension_cards();
StudyKind science_score();
StudyKind science_table();
StudyKind permutations_benchmark();

/// Every kind of study, in the order of the help.
const std::vector<StudyKind>& catalog();

/// The option that a study with random draws declares, so that its tables record the seed.
Option seed_option();

/// The level of a study's intervals.
Option confidence_option();

}  // namespace playout
