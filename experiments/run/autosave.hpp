#pragma once

#include <condition_variable>
#include <thread>

#include "experiments/driver/checkpoint.hpp"
#include "experiments/driver/schedule.hpp"
#include "experiments/driver/shortage.hpp"
#include "experiments/run/context.hpp"

namespace playout {

/// Returns false if cut short by `stop`.
inline bool sleep_unless_stopped(Seconds time, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
  return !stop.stop_requested();
}

/// Returns the error's message, or "". The checkpoint throws the error again when it is next used.
inline std::string try_to_save(Checkpoint* checkpoint) {
  try {
    if (checkpoint != nullptr) checkpoint->save();
    return "";
  } catch (const std::exception& error) {
    return explanation_of(error);
  }
}

/// Starts a thread that saves `checkpoint`, if it is not null, at intervals and when the run is
/// cancelled. With a thread of its own, no slow chunk or set-up can delay a save.
inline std::jthread start_autosave(Checkpoint* checkpoint, const Context& context) {
  const auto keep_saving = [checkpoint, &context](const std::stop_token& stop) {
    using Clock = std::chrono::steady_clock;
    const Seconds pause =
        std::min<Seconds>(5 * Cancellation::kPollInterval, context.time_between_saves);
    for (Clock::time_point last_save = Clock::now(); !context.cancellation.is_requested();) {
      if (!sleep_unless_stopped(pause, stop)) return;
      if (Clock::now() - last_save < context.time_between_saves) continue;
      try_to_save(checkpoint);
      last_save = Clock::now();
    }
    const std::string failure = try_to_save(checkpoint);
    // Open MPI kills its ranks a second after it has signalled them.
    constexpr Seconds kTimeToStop{0.8};
    if (!sleep_unless_stopped(kTimeToStop, stop) || !context.if_slow_to_stop) return;
    if (!failure.empty()) context.log.warning(failure);
    context.if_slow_to_stop();
  };
  return start_thread("the thread that saves progress", keep_saving);
}

}  // namespace playout
