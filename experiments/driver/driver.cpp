#include "experiments/driver/driver.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <exception>
#include <fstream>

#include <tbb/enumerable_thread_specific.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include "experiments/driver/interrupt.hpp"

namespace playout {
namespace {

using Seconds = std::chrono::duration<double>;

/// Long enough to hide the cost of scheduling, short enough to stop promptly and finish together.
constexpr Seconds kChunkTime{0.01};
/// How far the threads may run ahead of the oldest unfinished chunk. It bounds the memory in use.
constexpr int kChunksPerThread = 16;

/// Cuts the work into chunks that take about kChunkTime and never span a milestone.
class Cutter {
 public:
  Cutter(const Work& work, int threads) : work_(work), threads_(threads), size_(work.grain) {}

  bool is_done() const { return next_ == work_.items; }

  Chunk cut() {
    const std::uint64_t fair_share = (work_.items - next_) / threads_;
    const std::uint64_t grains =
        std::min({size_.load(), fair_share, work_.largest_chunk}) / work_.grain;
    const std::uint64_t room = std::min(next_milestone(next_), work_.items) - next_;
    const std::uint64_t begin = next_;
    next_ += std::min(std::max<std::uint64_t>(grains, 1) * work_.grain, room);
    return {begin, next_, work_.empty};
  }

  /// Growth is gradual, since a few cheap items say little about the next ones.
  void learn(std::uint64_t items, Seconds took) {
    const double factor = std::min(4.0, kChunkTime / took);
    size_ = static_cast<std::uint64_t>(std::min(1e15, static_cast<double>(items) * factor));
  }

 private:
  const Work& work_;
  int threads_;
  std::uint64_t next_ = 0;
  std::atomic<std::uint64_t> size_;
};

/// The finished prefix of the work.
class Ledger {
 public:
  explicit Ledger(const Work& work) : work_(work), total_{0, work.empty} {}

  /// Takes the chunk that follows the prefix, and returns whether the work should go on.
  bool add(const Chunk& chunk) {
    total_.items = chunk.end;
    total_.tally += chunk.tally;
    if (work_.consume && !work_.consume(chunk.records)) return false;
    if (chunk.end != next_milestone(chunk.begin)) return true;
    passed_.push_back(total_);
    return !work_.is_settled || !work_.is_settled(total_);
  }

  Milestones milestones() && {
    if (passed_.empty() || passed_.back().items != total_.items) passed_.push_back(total_);
    return std::move(passed_);
  }

 private:
  const Work& work_;
  Milestone total_;
  Milestones passed_;
};

/// A chunk on its way through the pipeline. An error waits its turn, like any other result.
struct Attempt {
  Chunk chunk;
  std::exception_ptr error;
};

}  // namespace

Milestones Driver::run(const Work& work) {
  const int threads = tbb::this_task_arena::max_concurrency();
  Cutter cutter(work, threads);
  Ledger ledger(work);
  tbb::enumerable_thread_specific<Worker> workers;
  std::atomic<bool> ended = false;
  std::exception_ptr first_error;

  const auto cut = [&](tbb::flow_control& control) -> Attempt {
    if (!ended && !cutter.is_done() && !interrupt_requested()) return {cutter.cut()};
    control.stop();
    return {};
  };
  const auto attempt = [&](Attempt job) {
    if (ended) return job;
    try {
      // Isolated, so that a worker that waits inside oneTBB is not handed a second chunk meanwhile.
      tbb::this_task_arena::isolate([&] {
        Worker& worker = workers.local();
        if (!worker) worker = work.make_worker();
        const auto start = std::chrono::steady_clock::now();
        worker(job.chunk);
        cutter.learn(job.chunk.size(), std::chrono::steady_clock::now() - start);
      });
    } catch (...) {
      job.error = std::current_exception();
    }
    return job;
  };
  const auto add = [&](const Attempt& job) {
    if (ended) return;
    try {
      if (job.error) std::rethrow_exception(job.error);
      ended = !ledger.add(job.chunk);
      if (observer_) observer_(work, job.chunk.end);
    } catch (...) {
      first_error = std::current_exception();
      ended = true;
    }
  };

  if (observer_) observer_(work, 0);
  using tbb::filter_mode;
  tbb::parallel_pipeline(threads * kChunksPerThread,
                         tbb::make_filter<void, Attempt>(filter_mode::serial_in_order, cut) &
                             tbb::make_filter<Attempt, Attempt>(filter_mode::parallel, attempt) &
                             tbb::make_filter<Attempt, void>(filter_mode::serial_in_order, add));
  if (interrupt_requested()) throw Interrupted();
  if (first_error) std::rethrow_exception(first_error);
  return std::move(ledger).milestones();
}

int usable_cores() {
  const int cores = tbb::info::default_concurrency();
  std::ifstream limit("/sys/fs/cgroup/cpu.max");
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (!(limit >> quota >> period) || quota <= 0 || period <= 0) return cores;
  return static_cast<int>(std::min<std::int64_t>(cores, (quota + period - 1) / period));
}

void with_threads(int threads, const std::function<void()>& job) {
  const tbb::global_control allowance(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(threads).execute(job);
}

}  // namespace playout
