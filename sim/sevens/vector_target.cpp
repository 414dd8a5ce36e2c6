#include "sim/sevens/vector_target.hpp"

#include <atomic>
#include <cstdint>

#include <hwy/targets.h>

#include "base/input_error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"

namespace playout::sevens {
namespace {

/// In the order of PLAYOUT_DISPATCH. The last is the compiler's own, which every processor has.
constexpr std::array<std::int64_t, 4> kTargets = {HWY_AVX3, HWY_AVX2, HWY_SSE4, HWY_STATIC_TARGET};

/// Whether this processor has each of the kTargets, as Highway defines them.
std::array<bool, kTargets.size()> supported_targets() {
#if HWY_ARCH_X86
  __builtin_cpu_init();
  const bool sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") &&
                    __builtin_cpu_supports("aes");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                    __builtin_cpu_supports("fma");
  const bool avx3 = avx2 && __builtin_cpu_supports("avx512vl") &&
                    __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  return {avx3, avx2, sse4, true};
#else
  return {false, false, false, true};
#endif
}

/// The places of the targets that are both compiled and supported.
std::vector<std::size_t> runnable_places() {
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place + 1 < kTargets.size(); ++place) {
    const bool is_compiled = (kTargets[place] & HWY_TARGETS & ~HWY_STATIC_TARGET) != 0;
    if (is_compiled && supported_targets()[place]) places.push_back(place);
  }
  places.push_back(kTargets.size() - 1);
  return places;
}

std::atomic<std::size_t>& place_in_use() {
  static std::atomic<std::size_t> place = runnable_places().front();
  return place;
}

std::string target_name(std::size_t place) { return hwy::TargetName(kTargets[place]); }

}  // namespace

std::vector<std::string> vector_targets() { return list_of(runnable_places(), target_name); }

void use_vector_target(std::string_view name) {
  for (const std::size_t place : runnable_places()) {
    if (upper_case(name) != upper_case(target_name(place))) continue;
    place_in_use() = place;
    return;
  }
  throw InputError(quote(name) + " is not a vector target of this machine, which has " +
                   join(vector_targets(), ", "));
}

std::size_t vector_target_place() { return place_in_use(); }

}  // namespace playout::sevens
