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

/// A thread that does an arena's tasks, from `join_in` until it is destroyed. oneTBB has any thread
/// do them while it waits for a group, and this one's group has a task that is never run.
class ArenaThread {
 public:
  ArenaThread(tbb::task_arena& arena, const std::string& name) : arena_(arena) {
    // std::thread would take its stack's size from `ulimit -s`, which clusters set to extremes.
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

  void join_in() { open_gate(true); }

  void dismiss() {
    unfinished_ = {};
    open_gate(false);
  }

 private:
  void open_gate(bool is_wanted) {
    if (!std::exchange(is_gate_open_, true)) gate_.set_value(is_wanted);
  }

  static void* work(void* self) {
    auto& thread = *static_cast<ArenaThread*>(self);
    if (!thread.is_wanted_.get()) return nullptr;
    try {
      thread.arena_.execute([&] { thread.group_.wait(); });
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the others do its share
    }
    return nullptr;
  }

  tbb::task_arena& arena_;
  tbb::task_group group_;
  tbb::task_handle unfinished_ = group_.defer([] {});
  std::promise<bool> gate_;
  std::future<bool> is_wanted_ = gate_.get_future();
  bool is_gate_open_ = false;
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
  // They work only once all have started: malloc reserves much address space for a busy thread.
  for (ArenaThread& thread : others) thread.join_in();
  arena.execute(job);
  // All at once, so that they end side by side.
  for (ArenaThread& thread : others) thread.dismiss();
}

}  // namespace playout
