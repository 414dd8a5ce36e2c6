// Runs numbered work on many threads, and gives results that don't depend on how many.
#pragma once

#include <cstdint>
#include <functional>

#include "experiments/driver/work.hpp"

namespace playout {

class Driver {
 public:
  /// Told how many items are finished: at the start, and after every chunk.
  using Observer = std::function<void(const Work&, std::uint64_t finished)>;

  explicit Driver(Observer observer = {}) : observer_(std::move(observer)) {}

  /// Chunks run in any order but are added up in item order. So the milestones, the point where the
  /// work is settled and the first error are those of a single thread. Throws Interrupted.
  Milestones run(const Work& work);

  /// Shows the progress of work that can only be streamed, such as the rows of a file.
  void report(const Work& work, std::uint64_t finished) const {
    if (observer_) observer_(work, finished);
  }

 private:
  Observer observer_;
};

/// The cores that this process may use, given its affinity and its container's quota.
int usable_cores();

/// Calls `job` with exactly `threads` threads for the driver, and for any other use of oneTBB.
void with_threads(int threads, const std::function<void()>& job);

}  // namespace playout
