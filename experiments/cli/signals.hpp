#pragma once

#include <csignal>

#include "base/cancellation.hpp"

namespace playout {

inline constexpr int kInterruptedStatus = 130;

/// From now on Ctrl-C and SIGTERM request `cancellation`; a second one ends the process at once.
inline void cancel_on_signals(const Cancellation& cancellation) {
  // Never destroyed, since a signal may come while the program exits.
  static auto* const signalled = new Cancellation();
  *signalled = cancellation;
  struct sigaction action{};
  action.sa_handler = [](int) { signalled->request(); };
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

}  // namespace playout
