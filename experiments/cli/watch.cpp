#include "experiments/cli/watch.hpp"

#include <condition_variable>
#include <cstdlib>

#include "experiments/config/numbers.hpp"
#include "experiments/config/settings.hpp"
#include "experiments/driver/interrupt.hpp"
#include "experiments/output/console.hpp"

namespace playout {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr Seconds kBetweenSaves{3};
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
    return error.what();
  }
}

void watch(const std::stop_token& stop, Checkpoint* checkpoint, Seconds between_saves,
           const std::string& last_words) {
  for (Clock::time_point last_save = Clock::now(); !interrupt_requested();) {
    if (!sleep_for(std::min<Seconds>(5 * kInterruptCheck, between_saves), stop)) return;
    if (Clock::now() - last_save < between_saves) continue;
    try_to_save(checkpoint);
    last_save = Clock::now();
  }
  const std::string failure = try_to_save(checkpoint);
  if (!sleep_for(kTimeToStop, stop)) return;
  if (!failure.empty()) print_message("playout: " + failure);
  print_message(last_words);
  std::_Exit(kInterruptedStatus);
}

}  // namespace

Seconds time_between_saves() {
  constexpr const char* kVariable = "PLAYOUT_CHECKPOINT_SECONDS";
  const char* const text = std::getenv(kVariable);
  if (text == nullptr || *text == '\0') return kBetweenSaves;
  try {
    return Seconds(parse_number(number_type(0, 1e6).standardise(text, "")));
  } catch (const InputError& error) {
    throw PlacedError(kVariable, error.what());
  }
}

std::jthread start_watch(Checkpoint* checkpoint, Seconds between_saves, std::string last_words) {
  return std::jthread(watch, checkpoint, between_saves, std::move(last_words));
}

}  // namespace playout
