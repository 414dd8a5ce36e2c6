#include "experiments/driver/schedule.hpp"

#include <algorithm>

namespace playout {

Attempt attempt(const Work& work, Worker& worker, Chunk chunk) {
  Attempt done{std::move(chunk)};
  try {
    if (!worker) worker = work.make_worker();
    const auto start = std::chrono::steady_clock::now();
    worker(done.chunk);
    done.took = std::chrono::steady_clock::now() - start;
  } catch (...) {
    done.error = std::current_exception();
  }
  return done;
}

/// Chunks grow gradually, since a few cheap items say little about the next items.
void Pace::learn(const Attempt& done) {
  if (done.error) return;
  const double factor = std::min(4.0, target_ / done.took);
  items_ =
      static_cast<std::uint64_t>(std::min(1e15, static_cast<double>(done.chunk.size()) * factor));
}

void Schedule::add_slots(int slots) {
  const std::scoped_lock lock(mutex_);
  slots_ += slots;
}

std::optional<Chunk> Schedule::next(const Pace& pace) {
  std::unique_lock lock(mutex_);
  for (pass_known_items(lock); !has_ended() && !has_room(); pass_known_items(lock)) {
    changed_.wait_for(lock, Cancellation::kPollInterval);
  }
  return cut(pace);
}

std::optional<Chunk> Schedule::next_if_ready(const Pace& pace) {
  std::unique_lock lock(mutex_);
  pass_known_items(lock);
  return has_room() ? cut(pace) : std::nullopt;
}

void Schedule::finish(Attempt done) {
  std::unique_lock lock(mutex_);
  const std::uint64_t begin = done.chunk.begin;
  finished_.emplace(begin, std::move(done));
  take_in_order(lock);
}

void Schedule::abandon(const std::exception_ptr& error) {
  const std::scoped_lock lock(mutex_);
  if (!ended_) error_ = error;
  ended_ = true;
  changed_.notify_all();
}

void Schedule::wait() {
  std::unique_lock lock(mutex_);
  while (!has_ended()) changed_.wait_for(lock, Cancellation::kPollInterval);
  cancellation_.throw_if_requested();
  if (error_) std::rethrow_exception(error_);
}

void Schedule::pass_known_items(std::unique_lock<std::mutex>& lock) {
  while (known_.contains(handed_out_)) {
    finished_.emplace(handed_out_, Attempt{known_.at(handed_out_)});
    ++handed_out_;
    ++open_chunks_;
    take_in_order(lock);
  }
}

std::optional<Chunk> Schedule::cut(const Pace& pace) {
  if (has_ended() || handed_out_ == work_.items) return std::nullopt;
  const std::uint64_t begin = handed_out_;
  const std::uint64_t fair_share = (work_.items - begin) / slots_;
  const std::uint64_t grains =
      std::min({pace.items(), fair_share, work_.largest_chunk}) / work_.grain;
  const std::uint64_t room =
      work_.item_name ? 1 : std::min(next_milestone(begin), work_.items) - begin;
  handed_out_ += std::min(std::max<std::uint64_t>(grains, 1) * work_.grain, room);
  ++open_chunks_;
  return Chunk{begin, handed_out_, work_.empty};
}

/// `take_` needs no lock: only the thread that holds the next chunk can call it and advance
/// `taken_`.
void Schedule::take_in_order(std::unique_lock<std::mutex>& lock) {
  while (!has_ended() && finished_.contains(taken_)) {
    Attempt done = std::move(finished_.extract(taken_).mapped());
    lock.unlock();
    bool goes_on = false;
    try {
      goes_on = !done.error && take_(done.chunk);
    } catch (...) {
      done.error = std::current_exception();
    }
    lock.lock();
    taken_ = done.chunk.end;
    --open_chunks_;
    if (!error_) error_ = done.error;
    ended_ = ended_ || !goes_on;
    changed_.notify_all();
  }
}

}  // namespace playout
