#include "experiments/driver/interrupt.hpp"

#include <atomic>
#include <csignal>

namespace playout {
namespace {

std::atomic<bool> requested = false;

}  // namespace

void catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = [](int) { requested = true; };
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

bool interrupt_requested() { return requested; }

void request_interrupt() { requested = true; }

}  // namespace playout
