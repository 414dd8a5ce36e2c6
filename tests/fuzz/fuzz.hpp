// What the libFuzzer targets share. Each defines check_input(); scripts/fuzz builds and runs them.
#pragma once

#include <cstdlib>
#include <optional>
#include <string_view>

#include "base/input_error.hpp"

namespace playout {

/// Must return for any bytes: a crash, a hang or any exception is a bug.
void check_input(std::string_view bytes);

inline void require(bool holds) {
  if (!holds) std::abort();
}

/// What `parse` returns, or nothing if it refuses its input as a parser should.
template <typename Parse>
auto unless_refused(Parse parse) -> std::optional<decltype(parse())> {
  try {
    return parse();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace playout
