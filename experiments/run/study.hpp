// A study turns options into tables. Each kind is one file in the folder of its game.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "experiments/config/option.hpp"
#include "experiments/config/settings.hpp"
#include "experiments/driver/driver.hpp"
#include "experiments/run/environment.hpp"
#include "experiments/run/results.hpp"

namespace playout {

/// One grid point of a study, checked and ready. It may refer to the run's Environment.
struct Job {
  /// The amount of work, which --dry-run shows: "40,000,000 games".
  std::string size;
  std::function<void(Driver&, Results&)> run;
  /// The columns that its tables have only with certain options. All points of a grid must have the
  /// same ones.
  std::vector<std::string> optional_columns;
  /// For a job that publishes a product: a placeholder, with which later studies are checked before
  /// this job has run.
  std::optional<Product> stand_in;
  /// Anything that its tables depend on besides options and contents. When this changes, a finished
  /// study is run again from its checkpoint.
  std::string other_inputs;
};

struct StudyKind {
  /// `sevens.simulate` in a config, and `sevens simulate` on the command line.
  std::string name;
  /// For the help: a one-line description, and a complete command.
  std::string summary;
  std::string example;
  /// The catalog adds `threads`, and `seed` unless the study declares its own.
  std::vector<Option> options;
  /// The tables that it may write, the main one first.
  std::vector<std::string> tables;
  /// Makes every check that spans several options or needs the environment, and does none of the
  /// work: every job of a run is prepared before the first one starts.
  std::function<Job(const Settings&, Environment&)> prepare;
  /// Whether the command line may leave out the second word of its name.
  bool is_default = false;
  /// Optional. Names the main table, for a study whose options decide which it is.
  std::function<std::string(const Settings&)> main_table;
  /// Optional. Labels the options' values so that no two in the study have the same label.
  std::function<void(std::vector<Setting>&)> label_values;
  /// Built-in data that its results depend on, whatever its options.
  std::vector<Content> contents;
  /// Optional. JSON that its figures need beside its tables.
  std::string figure_data;

  std::string game() const { return name.substr(0, name.find('.')); }
  std::string verb() const { return name.substr(name.find('.') + 1); }
};

/// The option that a study with random draws declares, so that its tables record the seed.
inline Option seed_option() {
  return {"seed", "fixes every random draw", count_type(0, UINT64_MAX), "1"};
}

inline Option confidence_option() {
  return in_group(HelpGroup::kPrecision, {"confidence", "level of the intervals", number_type(0, 1),
                                          "0.95", Effect::kResults, kLeavesTallies});
}

struct FingerprintChange;

/// Brings checkpoints of older formats up to date.
struct CheckpointConverter {
  /// Like `change_since`, for the `saved` fingerprint of an older checkpoint. It writes nothing.
  FingerprintChange (*compare)(const std::string& saved, Checkpoint&, const std::vector<Study>&);
  /// Adds the saved work of these studies to the checkpoint, in the current format.
  void (*convert)(Checkpoint&, const std::vector<Study>&, Environment&);
};

/// The kinds of study that a run may name. Plans point into it, so it must outlive them.
class Catalog {
 public:
  /// If there is no converter, a checkpoint of an older format is refused.
  std::optional<CheckpointConverter> converter;

  void add(StudyKind kind) {
    if (!contains(kind.options, "seed", &Option::name)) {
      Option& seed = kind.options.emplace_back(seed_option());
      seed.help = "changes nothing, since this study is exact";
      seed.effect = Effect::kSpeed;
      seed.group = HelpGroup::kRunning;
    }
    kind.options.push_back(in_group(
        HelpGroup::kRunning, {"threads", "threads to use (default: the cores that it may use)",
                              count_type(1, kMostThreads), kNoDefault, Effect::kSpeed}));
    kinds_.push_back(std::move(kind));
  }

  /// In the order of the help.
  const std::vector<StudyKind>& kinds() const { return kinds_; }
  /// Null if no kind has that name.
  const StudyKind* find(std::string_view name) const {
    const auto kind = std::ranges::find(kinds_, name, &StudyKind::name);
    return kind == kinds_.end() ? nullptr : &*kind;
  }

 private:
  std::vector<StudyKind> kinds_;
};

}  // namespace playout
