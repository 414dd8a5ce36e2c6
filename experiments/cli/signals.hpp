#pragma once

#include <csignal>

#include "base/cancellation.hpp"

namespace playout {

inline constexpr int kInterruptedStatus = 130;

/// From now on Ctrl-C and SIGTERM request `cancellation`. A second Ctrl-C ends the process at once.
/// A second SIGTERM does not, since one scancel sends it both directly and through mpirun.
inline void cancel_on_signals(const Cancellation& cancellation) {
  // Never destroyed, since a signal may come while the program exits.
  static auto* const signalled = new Cancellation();
  *signalled = cancellation;
  struct sigaction action{};
  action.sa_handler = [](int) { signalled->request(); };
  sigaction(SIGTERM, &action, nullptr);
  action.sa_flags = static_cast<int>(SA_RESETHAND);
  sigaction(SIGINT, &action, nullptr);
}

}  // namespace playout
