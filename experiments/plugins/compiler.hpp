// Users' C++: compiling it, and loading the result into this process.
#pragma once

#include <memory>
#include <string>

#include "base/cancellation.hpp"
#include "base/log.hpp"
#include "base/observations.hpp"
#include "experiments/plugins/python.hpp"

namespace playout {

/// The path of the shared library for a C++ file, which may include the `headers` as
/// <playout/NAME>. It comes from the user's cache, or else from the user's compiler. Throws
/// InputError, with all that the compiler said. `observations`, if given, gets the flags and the
/// checksums of the headers that the compiler read.
std::string compiled(const std::string& file, const EmbeddedFiles& headers, const Log& log,
                     const Cancellation& cancellation, Observations* observations = nullptr);

/// Points to a symbol of the library, or is null if there is none. Each call loads a copy that
/// shares no data with any other, and that stays loaded while any copy of the pointer lives. Throws
/// InputError, which calls the library `file`.
std::shared_ptr<void> load_symbol(const std::string& library, const char* symbol,
                                  const std::string& file);

}  // namespace playout
