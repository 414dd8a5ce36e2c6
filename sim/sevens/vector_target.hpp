// Which instruction set the vector code runs on.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace playout::sevens {

/// The instruction sets that this machine can run the vector code on, best first: "AVX2".
std::vector<std::string> vector_targets();

/// Makes the whole process use one of them, in place of the best. Throws InputError.
void use_vector_target(std::string_view name);

/// The place of the instruction set in use, in the list of PLAYOUT_DISPATCH.
std::size_t vector_target_place();

}  // namespace playout::sevens

/// The version of a Highway function for the instruction set in use. HWY_DYNAMIC_DISPATCH would do
/// the same, but needs Highway's shared library, which can take 6 ms to load.
#define PLAYOUT_DISPATCH(function)                                                     \
  (std::array<decltype(&HWY_STATIC_DISPATCH(function)), 4>{                            \
      HWY_CHOOSE_AVX3(function), HWY_CHOOSE_AVX2(function), HWY_CHOOSE_SSE4(function), \
      &HWY_STATIC_DISPATCH(function)}[vector_target_place()])
