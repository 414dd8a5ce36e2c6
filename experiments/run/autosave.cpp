#include "experiments/run/autosave.hpp"

#include <condition_variable>

#include "experiments/driver/schedule.hpp"
#include "experiments/driver/shortage.hpp"

namespace playout {
namespace {

/// Open MPI kills its ranks a second after it has signalled them.
constexpr Seconds kTimeToStop{0.8};

/// Returns false if cut short by `stop`.
bool sleep_for(Seconds time, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
  return !stop.stop_requested();
}

/// Returns the error, which the checkpoint also throws at the run when it is next used.
std::string try_to_save(Checkpoint* checkpoint) {
  try {
    if (checkpoint != nullptr) checkpoint->save();
    return "";
  } catch (const std::exception& error) {
    return explanation_of(error);
  }
}

void autosave(const std::stop_token& stop, Checkpoint* checkpoint, const Context& context) {
  using Clock = std::chrono::steady_clock;
  const Seconds pause =
      std::min<Seconds>(5 * Cancellation::kPollInterval, context.time_between_saves);
  for (Clock::time_point last_save = Clock::now(); !context.cancellation.is_requested();) {
    if (!sleep_for(pause, stop)) return;
    if (Clock::now() - last_save < context.time_between_saves) continue;
    try_to_save(checkpoint);
    last_save = Clock::now();
  }
  const std::string failure = try_to_save(checkpoint);
  if (!sleep_for(kTimeToStop, stop) || !context.if_slow_to_stop) return;
  if (!failure.empty()) context.log.warning(failure);
  context.if_slow_to_stop();
}

}  // namespace

std::jthread start_autosave(Checkpoint* checkpoint, const Context& context) {
  return start_thread("the thread that saves progress",
                      [&] { return std::jthread(autosave, checkpoint, std::cref(context)); });
}

}  // namespace playout
