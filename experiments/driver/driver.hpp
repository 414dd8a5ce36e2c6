// Runs numbered work on many threads and machines, in one run or in several that resume it, and
// gives results that don't depend on how many.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/cancellation.hpp"
#include "experiments/driver/work_keys.hpp"

namespace playout {

class Checkpoint;
class Coordinator;

/// Serves one job. To resume a job, or to join it from another rank, is to run its code again while
/// the driver hands it the chunks that are known. So equal results must lead a job to equal work.
class Driver {
 public:
  /// Told how many items are finished, at the start and after every chunk, and whether those came
  /// from the checkpoint.
  using Observer = std::function<void(const Work&, std::uint64_t finished, bool is_recalled)>;

  /// What a run adds to the bare work. Each part is optional.
  struct Support {
    Cancellation cancellation;
    Observer observer;
    Checkpoint* checkpoint = nullptr;
    /// Tells this job from the others in the checkpoint.
    std::string job;
    Coordinator* coordinator = nullptr;
  };

  Driver() = default;
  explicit Driver(Support support) : support_(std::move(support)), keys_(support_.job) {}
  virtual ~Driver() = default;

  /// Chunks run in any order but are added up in item order. So the milestones, the point where the
  /// work is settled and the first error are those of a single thread. Throws Interrupted.
  virtual Milestones run(const Work& work);

  /// Whether the checkpoint has an item of this name.
  bool has_item(const std::string& name) const;

  /// For a job's long loops outside `run`.
  const Cancellation& cancellation() const { return support_.cancellation; }

 private:
  std::optional<Chunk> recall_item(const std::string& name) const;

  Support support_;
  WorkKeys keys_;
};

inline constexpr int kMostThreads = 1024;

/// The cores that this process may use, given its affinity and its container's quota.
int usable_cores();

/// Calls `job` with `threads` threads for the driver and for any other use of oneTBB, or as many as
/// oneTBB allows the process: one for each core, unless a ThreadLimit is in force.
void with_threads(int threads, const std::function<void()>& job);

/// While it lives, oneTBB allows the whole process this many threads. Only a front end makes one.
class ThreadLimit {
 public:
  explicit ThreadLimit(int threads);

 private:
  std::shared_ptr<void> control_;
};

/// How many threads the caller has.
int thread_count();

/// Calls `task` once for each of those threads, and returns when all the calls have.
void on_every_thread(const std::function<void()>& task);

}  // namespace playout
