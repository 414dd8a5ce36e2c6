#pragma once

#include <atomic>
#include <chrono>
#include <functional>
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
  Cancellation() = default;
  /// For a front end that must poll for a request to stop. Every thread that checks for one calls
  /// `should_stop`, which must be quick and must not throw.
  explicit Cancellation(std::function<bool()> should_stop) {
    state_->should_stop = std::move(should_stop);
  }

  /// A request does not wake threads, so a waiting thread checks for one this often.
  static constexpr std::chrono::milliseconds kPollInterval{20};

  void request() const { state_->is_requested = true; }
  bool is_requested() const {
    if (!state_->is_requested && state_->should_stop && state_->should_stop()) request();
    return state_->is_requested;
  }

  void throw_if_requested() const {
    if (is_requested()) throw Interrupted();
  }

 private:
  struct State {
    std::atomic<bool> is_requested = false;
    std::function<bool()> should_stop;
  };

  std::shared_ptr<State> state_ = std::make_shared<State>();
};

}  // namespace playout
