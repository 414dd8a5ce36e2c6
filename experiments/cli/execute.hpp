#pragma once

#include <string>
#include <vector>

#include "experiments/cli/mpi_session.hpp"
#include "experiments/config/request.hpp"
#include "experiments/run/context.hpp"
#include "experiments/run/study.hpp"

namespace playout {

/// One start of the program.
struct Invocation {
  /// Those after the program's name.
  std::vector<std::string> words;
  Catalog catalog;
  Context context;
  MpiSession mpi;
};

/// What the program shows of a run. None of it changes a result.
struct OutputOptions {
  bool csv = false;
  bool quiet = false;
  bool dry_run = false;
  /// Whether each study is printed under its name, as those of a config are.
  bool headings = false;
  bool report = false;
};

/// Runs the request on the terminal. An error after which the run can go on says how.
void execute(const Request& request, const OutputOptions& output, const Invocation& invocation);

}  // namespace playout
