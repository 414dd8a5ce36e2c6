// The entry point for every front end. The code that it calls never prints, ends the process,
// handles a signal, changes a limit of the process or keeps state between runs. So several runs may
// share a process.
#pragma once

#include <string>

#include "experiments/config/request.hpp"
#include "experiments/run/context.hpp"
#include "experiments/run/study.hpp"

namespace playout {

/// Checks the whole request, and then runs its studies in order. Returns the path of the results
/// folder, or "" if there is none. Throws InputError for a mistake in the request, and Interrupted
/// once cancelled; after any error, the folder's checkpoint has the work that was done.
std::string run(const Request& request, const Catalog& catalog, const Context& context);

/// Makes the same checks, writes nothing, and returns the resolved config with each job's size.
std::string dry_run(const Request& request, const Catalog& catalog, const Context& context);

}  // namespace playout
