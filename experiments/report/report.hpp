// The figures and report.html of a results folder, drawn by python/playout/drawing/.
#pragma once

#include <string>

#include "base/cancellation.hpp"
#include "experiments/run/study.hpp"

namespace playout {

struct ReportRequest {
  /// The folder that a run wrote, and the one to write the report to.
  std::string results;
  std::string out;
  /// The interpreter that the user chose, or "".
  std::string python;
  /// The formats in which each figure is saved.
  std::vector<std::string> formats = {"png", "svg"};
  bool has_titles = true;
  /// Leaves out the seeds, anything that would reveal the deals, and the folders of paths.
  bool is_public = false;
};

Option figure_format_option();

/// The studies in a folder's run.toml, as JSON that results.py reads. Throws InputError.
std::string describe_run(const std::string& folder, const Catalog& catalog);

/// Returns the report's path. Throws InputError if the results are not as a run left them.
std::string write_report(const ReportRequest& request, const Catalog& catalog,
                         const Cancellation& cancellation);

}  // namespace playout
