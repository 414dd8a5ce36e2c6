#pragma once

#include <stdexcept>

#include "base/input_error.hpp"

namespace playout {

/// Calls `read`, and turns InputError into std::invalid_argument, which is what the library
/// promises for bad input.
auto as_argument(const auto& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw std::invalid_argument(error.what());
  }
}

}  // namespace playout
