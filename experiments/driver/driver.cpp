#include "experiments/driver/driver.hpp"

#include <algorithm>

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "experiments/driver/arena_threads.hpp"
#include "experiments/driver/checkpoint.hpp"
#include "experiments/driver/cluster/coordinator.hpp"
#include "experiments/driver/cpu_quota.hpp"
#include "experiments/driver/ledger.hpp"
#include "experiments/driver/schedule.hpp"

namespace playout {
namespace {

/// Long enough to hide the cost of scheduling, short enough to stop promptly and finish together.
constexpr Seconds kChunkTime{0.01};
constexpr auto kThreadControl = tbb::global_control::max_allowed_parallelism;

void work_through(Schedule& schedule) {
  on_every_thread([&] {
    Worker worker;
    Pace pace(kChunkTime);
    while (std::optional<Chunk> chunk = schedule.next(pace)) {
      Attempt done = attempt(schedule.work(), worker, std::move(*chunk));
      pace.learn(done);
      schedule.finish(std::move(done));
    }
    // Waits here. If the calling thread waited inside oneTBB, it would not notice a cancellation.
    schedule.wait();
  });
}

}  // namespace

Milestones Driver::run(const Work& work) {
  Checkpoint* const checkpoint = support_.checkpoint;
  Coordinator* const coordinator = support_.coordinator;
  const std::uint64_t key = keys_.begin(work);
  Ledger ledger(work);
  const auto add = [&](const Chunk& chunk, bool is_recalled) {
    const bool goes_on = ledger.add(chunk);
    if (checkpoint != nullptr && work.item_name) {
      checkpoint->keep(keys_.of_item(work.item_name(chunk.begin)),
                       {0, 1, chunk.tally, chunk.records});
    } else if (checkpoint != nullptr) {
      checkpoint->keep(key, chunk);
    }
    if (coordinator != nullptr) coordinator->keep(chunk);
    if (support_.observer) support_.observer(work, chunk.end, is_recalled);
    return goes_on;
  };

  if (support_.observer) support_.observer(work, 0, false);
  if (coordinator != nullptr) coordinator->begin_work();
  if (checkpoint != nullptr) {
    checkpoint->recall(key, work.items, [&](const Chunk& chunk) {
      cancellation().throw_if_requested();
      return add(chunk, true);
    });
  }
  KnownItems known;
  for (std::uint64_t item = 0; work.item_name && item < work.items; ++item) {
    if (const std::optional<Chunk> kept = recall_item(work.item_name(item))) {
      known[item] = {item, item + 1, kept->tally, kept->records};
    }
  }
  if (ledger.is_open()) {
    const auto take = [&](const Chunk& chunk) { return add(chunk, known.contains(chunk.begin)); };
    Schedule schedule(work, ledger.total().items, take, cancellation(), known);
    schedule.add_slots(thread_count());
    if (coordinator != nullptr) {
      coordinator->share(schedule, [&] { work_through(schedule); });
    } else {
      work_through(schedule);
    }
  }
  if (coordinator != nullptr) coordinator->end_work();
  keys_.end(ledger.total());
  return std::move(ledger).milestones();
}

std::optional<Chunk> Driver::recall_item(const std::string& name) const {
  std::optional<Chunk> kept;
  if (support_.checkpoint == nullptr) return kept;
  support_.checkpoint->recall(keys_.of_item(name), 1, [&](const Chunk& chunk) {
    kept = chunk;
    return false;
  });
  return kept;
}

bool Driver::has_item(const std::string& name) const { return recall_item(name).has_value(); }

int thread_count() { return tbb::this_task_arena::max_concurrency(); }

void on_every_thread(const std::function<void()>& task) {
  // Isolated, so that a task that waits inside oneTBB is not handed a second one meanwhile.
  tbb::parallel_for(
      0, thread_count(), [&](int) { tbb::this_task_arena::isolate(task); },
      tbb::simple_partitioner());
}

int usable_cores() {
  const int cores = tbb::info::default_concurrency();
  return std::min(cores, cpu_quota().value_or(cores));
}

void with_threads(int threads, const std::function<void()>& job) {
  const std::size_t allowed = tbb::global_control::active_value(kThreadControl);
  run_in_arena(static_cast<int>(std::min<std::size_t>(threads, allowed)), job);
}

ThreadLimit::ThreadLimit(int threads)
    : control_(std::make_shared<tbb::global_control>(kThreadControl, threads)) {}

}  // namespace playout
