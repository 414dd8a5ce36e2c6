// The figures and report.html of a results folder, drawn by the Python package beside this file.
#pragma once

#include <string>

#include "experiments/output/results_folder.hpp"

namespace playout {

/// Draws the results in the folder `source`, and returns the report's path in `destination`.
/// `python` is the interpreter that the user chose, or "".
std::string write_report(const std::string& source, ResultsFolder& destination,
                         const std::string& python = "");

/// Throws InputError unless `source` holds a run that this program can read.
void check_reportable(const std::string& source);

/// For when the tables are about to change.
void remove_report(ResultsFolder& folder);

}  // namespace playout
