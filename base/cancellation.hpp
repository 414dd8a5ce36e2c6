#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <stdexcept>
#include <string>

namespace playout {

/// Thrown by work that stops because it was cancelled.
class Interrupted : public std::runtime_error {
 public:
  explicit Interrupted(const std::string& advice = "")
      : std::runtime_error("interrupted" + advice) {}
};

/// Asks one run to stop. Copies share their state, and any thread or signal handler may use them.
class Cancellation {
 public:
  /// A request wakes no thread, so one that waits looks for it this often.
  static constexpr std::chrono::milliseconds kPollInterval{20};

  void request() const { *is_requested_ = true; }
  bool is_requested() const { return *is_requested_; }

  void throw_if_requested() const {
    if (is_requested()) throw Interrupted();
  }

 private:
  std::shared_ptr<std::atomic<bool>> is_requested_ = std::make_shared<std::atomic<bool>>(false);
};

}  // namespace playout
