// The figures and report.html of a results folder, drawn by the Python package beside this file.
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
};

/// Returns the report's path. Throws InputError if the results are not as a run left them.
std::string write_report(const ReportRequest& request, const Catalog& catalog,
                         const Cancellation& cancellation);

}  // namespace playout
