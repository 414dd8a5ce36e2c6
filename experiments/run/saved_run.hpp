#pragma once

#include <optional>
#include <string>

#include "experiments/driver/checkpoint.hpp"
#include "experiments/run/context.hpp"
#include "experiments/run/plan.hpp"
#include "experiments/run/results_folder.hpp"

namespace playout {

/// Throws the InputError that a SavedRun would, and changes nothing.
void check_folder(const FileList& folder, const Plan& plan, const Catalog& catalog,
                  Environment& environment, const RunOptions& options);

/// A plan's results folder and its checkpoint, with what that says of whole studies.
class SavedRun {
 public:
  /// Opens the folder's checkpoint, or starts one, and writes run.toml. Throws InputError, and
  /// changes nothing, if the folder can't serve `plan`.
  SavedRun(const Plan& plan, const Catalog& catalog, Environment& environment,
           const RunOptions& options, const Context& context);

  ResultsFolder& folder() { return folder_; }
  Checkpoint& checkpoint() { return checkpoint_; }

  /// Empty unless the study was finished just as it is now asked for, and its files are there.
  std::optional<SavedStudy> finished(const Study& study);

  /// Before its files are replaced, and after. `text` is what it has for a reader,
  /// and `products` what it publishes, encoded.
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
