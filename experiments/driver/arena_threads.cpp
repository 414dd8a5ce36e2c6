#include "experiments/driver/arena_threads.hpp"

#include <deque>
#include <future>
#include <utility>

#include <fmt/core.h>
#include <pthread.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include "experiments/driver/shortage.hpp"

namespace playout {
namespace {

/// A thread that runs an arena's tasks, from `start_working` until it is destroyed. In oneTBB, a
/// thread that waits for a task group runs other tasks meanwhile. So this thread waits for a group
/// whose only task is never started.
class ArenaThread {
 public:
  ArenaThread(tbb::task_arena& arena, const std::string& name) : arena_(arena) {
    // std::thread would take its stack size from `ulimit -s`, which clusters often set very high or
    // very low.
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(
        &attributes, tbb::global_control::active_value(tbb::global_control::thread_stack_size));
    const int error = pthread_create(&thread_, &attributes, work, this);
    pthread_attr_destroy(&attributes);
    if (error != 0) fail_to_start(name, {error, std::generic_category()});
  }
  ArenaThread(const ArenaThread&) = delete;
  ArenaThread& operator=(const ArenaThread&) = delete;

  ~ArenaThread() {
    dismiss();
    pthread_join(thread_, nullptr);
  }

  void start_working() { release(true); }

  void dismiss() {
    unstarted_task_ = {};
    release(false);
  }

 private:
  void release(bool should_work) {
    if (!std::exchange(is_released_, true)) release_.set_value(should_work);
  }

  static void* work(void* self) {
    auto& thread = *static_cast<ArenaThread*>(self);
    if (!thread.should_work_.get()) return nullptr;
    try {
      thread.arena_.execute([&] { thread.group_.wait(); });
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): other threads do the work
    }
    return nullptr;
  }

  tbb::task_arena& arena_;
  tbb::task_group group_;
  tbb::task_handle unstarted_task_ = group_.defer([] {});
  std::promise<bool> release_;
  std::future<bool> should_work_ = release_.get_future();
  bool is_released_ = false;
  pthread_t thread_{};
};

}  // namespace

void run_in_arena(int threads, const std::function<void()>& job) {
  tbb::task_arena arena(threads, threads);
  arena.initialize();
  std::deque<ArenaThread> others;
  for (int number = 2; number <= threads; ++number) {
    others.emplace_back(arena, fmt::format("thread {} of {}", number, threads));
  }
  // No thread works until all have started. malloc reserves much address space for each busy
  // thread, which could leave too little to start the next.
  for (ArenaThread& thread : others) thread.start_working();
  arena.execute(job);
  // Dismisses every thread before any is joined, so that they end in parallel.
  for (ArenaThread& thread : others) thread.dismiss();
}

}  // namespace playout
