#include "experiments/driver/ledger.hpp"

#include "base/checksum.hpp"
#include "experiments/driver/bytes.hpp"

namespace playout {

bool Ledger::add(const Chunk& chunk) {
  total_.items = chunk.end;
  total_.tally += chunk.tally;
  if (work_.consume && !work_.consume(chunk.records)) {
    is_settled_ = true;
  } else if (chunk.end == next_milestone(chunk.begin)) {
    passed_.push_back(total_);
    is_settled_ = work_.is_settled && work_.is_settled(total_);
  }
  return is_open();
}

Milestones Ledger::milestones() && {
  if (passed_.empty() || passed_.back().items != total_.items) passed_.push_back(total_);
  return std::move(passed_);
}

bool absorb(Chunk& chunk, const Chunk& next) {
  constexpr std::size_t kMostRecords = 1 << 14;
  const bool follows = next.begin == chunk.end && next.end <= next_milestone(chunk.begin);
  if (!follows || chunk.records.size() + next.records.size() > kMostRecords) return false;
  chunk.end = next.end;
  chunk.tally += next.tally;
  chunk.records.insert(chunk.records.end(), next.records.begin(), next.records.end());
  return true;
}

std::uint64_t shape_of(const Work& work) {
  Encoder shape;
  shape.number(work.empty.counts.size()).number(work.empty.least_kept).number(work.consume ? 1 : 0);
  return checksum(shape.bytes());
}

}  // namespace playout
