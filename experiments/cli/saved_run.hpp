#pragma once

#include <optional>
#include <string>
#include <vector>

#include "experiments/driver/checkpoint.hpp"
#include "experiments/output/results_folder.hpp"
#include "experiments/studies/plan.hpp"

namespace playout {

/// The files that playout wrote in the folder, less those that `plan` reads.
std::vector<std::string> unread_files(const ResultsFolder& folder, const Plan& plan);

/// A plan's checkpoint in a results folder, with what it says of whole studies.
class SavedRun {
 public:
  /// Takes up the folder's checkpoint, or starts one. Throws InputError, and changes nothing, if it
  /// can't serve `plan`.
  SavedRun(ResultsFolder& folder, const Plan& plan, bool csv);

  Checkpoint& checkpoint() { return checkpoint_; }

  /// What the study had for a reader, if it was finished just as now asked and its files are there.
  std::optional<std::string> finished_text(const Study& study);

  /// Before its files are replaced, and after.
  void begin(const Study& study);
  void finish(const Study& study, const std::string& text);

 private:
  std::string request_of(const Study& study) const;
  std::uint64_t size_of(const std::string& file) const;

  ResultsFolder& folder_;
  bool csv_;
  Checkpoint checkpoint_;
};

}  // namespace playout
