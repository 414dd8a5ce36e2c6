// What to tell a user whose machine has run out of memory or of threads.
#pragma once

#include <exception>
#include <memory>
#include <new>
#include <string>
#include <system_error>

namespace playout {

/// A std::bad_alloc that says what needed the memory, any limit that is in force, and the way out.
class OutOfMemory : public std::bad_alloc {
 public:
  /// `place` may be "".
  explicit OutOfMemory(const std::string& place);

  const char* what() const noexcept override { return message_->c_str(); }

 private:
  std::shared_ptr<const std::string> message_;
};

/// The error's own words, or those of an OutOfMemory in place of "std::bad_alloc".
std::string explanation_of(const std::exception& error);

/// Throws MachineError. `thread` is as in "can't start thread 3 of 8".
[[noreturn]] void fail_to_start(const std::string& thread, std::error_code cause);

/// Returns what `start` does, which is to make a thread of the standard library's.
auto start_thread(const std::string& thread, const auto& start) {
  try {
    return start();
  } catch (const std::system_error& error) {
    fail_to_start(thread, error.code());
  }
}

}  // namespace playout
