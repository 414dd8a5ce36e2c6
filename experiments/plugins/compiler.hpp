// Users' C++: compiling it, and loading the result into this process.
#pragma once

#include <memory>
#include <string>

#include "base/cancellation.hpp"
#include "base/log.hpp"
#include "base/observations.hpp"
#include "experiments/plugins/python.hpp"

namespace playout {

/// Returns the path of the shared library for a C++ file, and compiles it unless it is in the
/// user's cache. The file may include the `headers` as <playout/NAME>. Throws InputError with the
/// compiler's messages. `observations`, if given, gets the flags and the checksums of the headers
/// that the compiler read.
std::string compiled(const std::string& file, const EmbeddedFiles& headers, const Log& log,
                     const Cancellation& cancellation, Observations* observations = nullptr);

/// Returns the address of `symbol` in the library, or null if it has no such symbol. Each call
/// loads a separate copy, which shares no data with other copies and stays loaded while any copy of
/// the pointer exists. Throws InputError, whose message names `file`.
std::shared_ptr<void> load_symbol(const std::string& library, const char* symbol,
                                  const std::string& file);

}  // namespace playout
