// Runs numbered work on many threads and machines, in one sitting or several, and gives results
// that don't depend on how many.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "experiments/driver/work.hpp"

namespace playout {

class Checkpoint;
class Coordinator;

/// Serves one job. To resume a job, or to join it from another rank, is to run its code again while
/// the driver hands it the chunks that are known. So equal results must lead a job to equal work.
class Driver {
 public:
  /// Told how many items are finished: at the start, and after every chunk.
  using Observer = std::function<void(const Work&, std::uint64_t finished)>;

  /// What a long run adds. Each part is optional.
  struct Support {
    Checkpoint* checkpoint;
    /// Tells this job from the others in the checkpoint.
    std::string job;
    /// Stands in for the observer while the chunks come from the checkpoint.
    Observer recall_observer;
    Coordinator* coordinator;
  };

  explicit Driver(Observer observer = {}, Support support = {})
      : observer_(std::move(observer)), support_(std::move(support)) {}
  virtual ~Driver() = default;

  /// Chunks run in any order but are added up in item order. So the milestones, the point where the
  /// work is settled and the first error are those of a single thread. Throws Interrupted.
  virtual Milestones run(const Work& work);

  /// Shows the progress of work that the caller does itself, and that no checkpoint holds.
  void report(const Work& work, std::uint64_t finished) const;

 private:
  std::uint64_t key_for(const Work& work);

  Observer observer_;
  Support support_;
  /// A digest of the job's work so far and of its results, on which the next work may depend.
  std::uint64_t history_ = 0;
};

inline constexpr int kMostThreads = 1024;

/// The cores that this process may use, given its affinity and its container's quota.
int usable_cores();

/// Calls `job` with exactly `threads` threads for the driver, and for any other use of oneTBB.
void with_threads(int threads, const std::function<void()>& job);

/// How many threads that is, for the caller.
int thread_count();

/// Calls `task` once for each of those threads, and returns when all the calls have.
void on_every_thread(const std::function<void()>& task);

}  // namespace playout
