#pragma once

#include <optional>
#include <string>

#include "experiments/driver/checkpoint.hpp"
#include "experiments/run/context.hpp"
#include "experiments/run/plan.hpp"
#include "experiments/run/results_folder.hpp"

namespace playout {

/// Makes the same checks as SavedRun's constructor, but changes nothing.
void check_folder(const FileList& folder, const Plan& plan, const Catalog& catalog,
                  Environment& environment, const RunOptions& options);

/// A run's results folder and checkpoint. It records which studies are finished.
class SavedRun {
 public:
  /// Opens the folder's checkpoint, or starts one, and writes run.toml. Throws InputError, and
  /// changes nothing, if the folder can't be used for `plan`.
  SavedRun(const Plan& plan, const Catalog& catalog, Environment& environment,
           const RunOptions& options, const Context& context);

  ResultsFolder& folder() { return folder_; }
  Checkpoint& checkpoint() { return checkpoint_; }

  /// Empty unless the study was finished with the same options, and its files are still there.
  std::optional<SavedStudy> finished(const Study& study);

  /// Call `begin` before the study's files are replaced, and `finish` afterwards. `text` is its
  /// readable output, and `products` is what it published, encoded.
  void begin(const Study& study);
  void finish(const Study& study, const std::string& text, const std::string& products);
  std::string products_of(const Study& study);

 private:
  void start_afresh(const Plan& plan);
  void resume(const Plan& plan, const Catalog& catalog, Environment& environment);
  std::string request_of(const Study& study) const;
  std::uint64_t size_of(const std::string& file) const;

  ResultsFolder folder_;
  Checkpoint checkpoint_;
  /// What the studies' text is written for: 0 a pipe, 1 a terminal with colour, 2 one without.
  int text_style_;
};

}  // namespace playout
