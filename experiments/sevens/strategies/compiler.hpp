#pragma once

#include <string>

#include "base/cancellation.hpp"
#include "base/log.hpp"

namespace playout {

/// The path of the shared library for a strategy's C++ file. It comes from the user's cache, or
/// else from the user's compiler. Throws InputError, with all that the compiler said.
std::string compiled(const std::string& file, const Log& log, const Cancellation& cancellation);

}  // namespace playout
