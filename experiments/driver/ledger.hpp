#pragma once

#include <cstdint>

#include "experiments/driver/work.hpp"

namespace playout {

/// The finished prefix of a piece of work. It can't tell a chunk that was just done from one that
/// was read from a checkpoint or sent by another rank, which is why all three give the same
/// results.
class Ledger {
 public:
  explicit Ledger(const Work& work) : work_(work), total_{0, work.empty} {}

  /// Takes the chunk that follows the prefix, and returns whether there is more to do.
  bool add(const Chunk& chunk);

  bool is_open() const { return !is_settled_ && total_.items < work_.items; }
  const Milestone& total() const { return total_; }
  Milestones milestones() &&;

 private:
  const Work& work_;
  Milestone total_;
  Milestones passed_;
  bool is_settled_ = false;
};

/// Makes one chunk of two, so that there is less to store or send. It declines, and returns false,
/// unless `next` follows `chunk` with no milestone between them, and their records are few.
bool absorb(Chunk& chunk, const Chunk& next);

/// Differs between pieces of work whose chunks could not stand in for each other.
std::uint64_t shape_of(const Work& work);

}  // namespace playout
