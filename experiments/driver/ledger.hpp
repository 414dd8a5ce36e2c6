#pragma once

#include <cstdint>

#include "experiments/driver/work.hpp"

namespace playout {

/// Adds up the chunks of a piece of work in item order. It treats a chunk that was just done, one
/// from a checkpoint and one from another rank in the same way, so all three give the same results.
class Ledger {
 public:
  explicit Ledger(const Work& work) : work_(work), total_{0, work.empty} {}

  /// Adds the next chunk, and returns whether there is more to do.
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

/// Merges `next` into `chunk`, so that there is less to store or send. Returns false and changes
/// nothing unless `next` follows `chunk`, no milestone lies between them, and they have few
/// records.
bool absorb(Chunk& chunk, const Chunk& next);

/// A checksum of the layout of the work's chunks. Work of another shape can't use them.
std::uint64_t shape_of(const Work& work);

}  // namespace playout
