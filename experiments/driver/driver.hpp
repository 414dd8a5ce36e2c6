// Runs numbered work on many threads and machines, and resumes it from a checkpoint. The results
// don't depend on the number of threads, machines or restarts.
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

/// Runs the work of one job. A job is resumed, or joined from another rank, by running its code
/// again while the driver returns the chunks that are already known. So a job that gets the same
/// results must always ask for the same work next.
class Driver {
 public:
  /// Told how many items are finished, at the start and after every chunk, and whether those came
  /// from the checkpoint.
  using Observer = std::function<void(const Work&, std::uint64_t finished, bool is_recalled)>;

  /// What the driver uses besides the work itself. Each member is optional.
  struct Support {
    Cancellation cancellation;
    Observer observer;
    Checkpoint* checkpoint = nullptr;
    /// The name that identifies this job in the checkpoint.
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

  /// A job checks this in its own long loops, outside `run`.
  const Cancellation& cancellation() const { return support_.cancellation; }

 private:
  std::optional<Chunk> recall_item(const std::string& name) const;

  Support support_;
  WorkKeys keys_;
};

inline constexpr int kMostThreads = 1024;

/// The cores that this process may use, given its affinity and its container's quota.
int usable_cores();

/// Calls `job` with `threads` threads for the driver and for any other use of oneTBB. It gets fewer
/// if oneTBB's limit is lower. That limit is one thread for each core, unless a ThreadLimit exists.
void with_threads(int threads, const std::function<void()>& job);

/// While this object exists, oneTBB allows the whole process this many threads. Only a front end
/// may make one.
class ThreadLimit {
 public:
  explicit ThreadLimit(int threads);

 private:
  std::shared_ptr<void> control_;
};

/// The number of threads that `with_threads` gave the caller.
int thread_count();

/// Calls `task` once for each of those threads, and waits for all the calls.
void on_every_thread(const std::function<void()>& task);

}  // namespace playout
