#pragma once

#include <stdexcept>

#include "base/input_error.hpp"

namespace playout {

/// Returns what `read` does. Users of the library know bad input as std::invalid_argument.
auto as_argument(const auto& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw std::invalid_argument(error.what());
  }
}

}  // namespace playout
