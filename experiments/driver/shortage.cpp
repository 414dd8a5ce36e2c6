#include "experiments/driver/shortage.hpp"

#include <utility>

#include <fmt/core.h>
#include <sys/resource.h>

#include "base/input_error.hpp"
#include "base/text.hpp"

namespace playout {
namespace {

std::string memory_limits() {
  std::string text;
  for (const auto& [resource, flag] : {std::pair(RLIMIT_AS, 'v'), std::pair(RLIMIT_DATA, 'd')}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    text += fmt::format(" (ulimit -{} allows {} MiB)", flag, with_commas(limit.rlim_cur >> 20));
  }
  return text;
}

}  // namespace

OutOfMemory::OutOfMemory(const std::string& place)
    : message_(std::make_shared<const std::string>(fmt::format(
          "{}{}ran out of memory{}; use fewer threads or a smaller study, or allow it more", place,
          place.empty() ? "" : " ", memory_limits()))) {}

std::string explanation_of(const std::exception& error) {
  const bool is_bare = dynamic_cast<const std::bad_alloc*>(&error) != nullptr &&
                       dynamic_cast<const OutOfMemory*>(&error) == nullptr;
  return is_bare ? OutOfMemory("").what() : error.what();
}

void fail_to_start(const std::string& thread, std::error_code cause) {
  throw MachineError(
      fmt::format("can't start {}: {}; use fewer threads, or allow more memory{} or processes",
                  thread, cause.message(), memory_limits()));
}

}  // namespace playout
