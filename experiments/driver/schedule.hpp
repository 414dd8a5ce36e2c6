#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "base/cancellation.hpp"
#include "experiments/driver/work.hpp"

namespace playout {

using Seconds = std::chrono::duration<double>;

/// A chunk that was done, or that failed. Errors are passed on in item order, like other results.
struct Attempt {
  Chunk chunk;
  std::exception_ptr error;
  Seconds took{};
};

/// Does `chunk` with `worker`. If `worker` is empty, it is created first.
Attempt attempt(const Work& work, Worker& worker, Chunk chunk);

/// Learns how many items one thread does in the `target` time.
class Pace {
 public:
  explicit Pace(Seconds target) : target_(target) {}

  std::uint64_t items() const { return items_; }
  void learn(const Attempt& done);

 private:
  Seconds target_;
  std::uint64_t items_ = 1;
};

/// Items whose results are already known: a chunk of one item for each item number.
using KnownItems = std::map<std::uint64_t, Chunk>;

/// Hands out chunks that never span a milestone, and passes the finished ones on in item order.
/// Any thread may call it.
class Schedule {
 public:
  /// Gets one chunk at a time, and returns whether there is more to do.
  using Taker = std::function<bool(const Chunk&)>;

  /// The `known` items go to `take` in order with the others, and are never handed out.
  Schedule(const Work& work, std::uint64_t first_item, Taker take, Cancellation cancellation,
           const KnownItems& known)
      : work_(work),
        known_(known),
        take_(std::move(take)),
        cancellation_(std::move(cancellation)),
        handed_out_(first_item),
        taken_(first_item) {}

  const Work& work() const { return work_; }

  /// Announces that `slots` more chunks can be worked on at the same time.
  void add_slots(int slots);

  /// Waits while the oldest unfinished chunk is too far behind. Empty once no chunk is left.
  std::optional<Chunk> next(const Pace& pace);
  /// Like `next`, but returns nothing instead of waiting.
  std::optional<Chunk> next_if_ready(const Pace& pace);

  void finish(Attempt done);
  /// Ends the work at once with `error`, unless the work has already ended.
  void abandon(const std::exception_ptr& error);

  /// Returns when the work has ended. Throws its first error, or Interrupted.
  void wait();

 private:
  /// How far the work may run ahead of the oldest unfinished chunk. It bounds the memory in use.
  static constexpr std::uint64_t kChunksPerSlot = 16;

  /// Chunks that finish after an interrupt are ignored, since the signal may have stopped a
  /// worker's child process too.
  bool has_ended() const { return ended_ || cancellation_.is_requested(); }
  bool has_room() const { return open_chunks_ < slots_ * kChunksPerSlot; }
  void pass_known_items(std::unique_lock<std::mutex>& lock);
  std::optional<Chunk> cut(const Pace& pace);
  void take_in_order(std::unique_lock<std::mutex>& lock);

  const Work& work_;
  const KnownItems& known_;
  Taker take_;
  Cancellation cancellation_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::uint64_t slots_ = 0;
  /// The items before `taken_` have gone to `take_`. The items from there to `handed_out_` make up
  /// `open_chunks_` chunks. Those that are done wait in `finished_`, keyed by their first item.
  std::uint64_t handed_out_;
  std::uint64_t taken_;
  std::uint64_t open_chunks_ = 0;
  std::map<std::uint64_t, Attempt> finished_;
  bool ended_ = false;
  std::exception_ptr error_;
};

}  // namespace playout
