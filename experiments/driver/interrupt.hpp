#pragma once

#include <chrono>
#include <stdexcept>
#include <string>

namespace playout {

inline constexpr int kInterruptedStatus = 130;

class Interrupted : public std::runtime_error {
 public:
  explicit Interrupted(const std::string& advice = "")
      : std::runtime_error("interrupted" + advice) {}
};

/// From now on Ctrl-C and SIGTERM ask the work to stop; a second one ends the process at once.
void catch_interrupts();

bool interrupt_requested();

/// Does what the first Ctrl-C does.
void request_interrupt();

/// A signal can't wake a waiting thread, so one that waits looks for an interrupt this often.
inline constexpr std::chrono::milliseconds kInterruptCheck{20};

}  // namespace playout
