// What to tell a user whose machine has run out of memory or of threads.
#pragma once

#include <memory>
#include <new>
#include <string>
#include <system_error>
#include <thread>
#include <utility>

#include <fmt/core.h>
#include <sys/resource.h>

#include "base/input_error.hpp"
#include "base/text.hpp"

namespace playout {

/// " (ulimit -v allows 512 MiB)" for each limit that is in force.
inline std::string memory_limits() {
  std::string text;
  for (const auto& [resource, flag] : {std::pair(RLIMIT_AS, 'v'), std::pair(RLIMIT_DATA, 'd')}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    text += fmt::format(" (ulimit -{} allows {} MiB)", flag, with_commas(limit.rlim_cur >> 20));
  }
  return text;
}

/// A std::bad_alloc whose message says what needed the memory, which limits apply, and what to do.
class OutOfMemory : public std::bad_alloc {
 public:
  /// `place` names what needed the memory, or is "".
  explicit OutOfMemory(const std::string& place)
      : message_(std::make_shared<const std::string>(fmt::format(
            "{}{}ran out of memory{}; use fewer threads or a smaller study, or allow more memory",
            place, place.empty() ? "" : " ", memory_limits()))) {}

  const char* what() const noexcept override { return message_->c_str(); }

 private:
  std::shared_ptr<const std::string> message_;
};

/// The error's message, except that "std::bad_alloc" is replaced by OutOfMemory's message.
inline std::string explanation_of(const std::exception& error) {
  const bool is_bare = dynamic_cast<const std::bad_alloc*>(&error) != nullptr &&
                       dynamic_cast<const OutOfMemory*>(&error) == nullptr;
  return is_bare ? OutOfMemory("").what() : error.what();
}

/// `thread` names the thread: "thread 3 of 8".
[[noreturn]] inline void fail_to_start(const std::string& thread, std::error_code cause) {
  throw MachineError(
      fmt::format("can't start {}: {}; use fewer threads, or allow more memory{} or processes",
                  thread, cause.message(), memory_limits()));
}

/// Runs `task` on a new thread, or throws a MachineError that has the thread's `name`.
std::jthread start_thread(const std::string& name, auto task) {
  try {
    return std::jthread(std::move(task));
  } catch (const std::system_error& error) {
    fail_to_start(name, error.code());
  }
}

}  // namespace playout
