// What a study hands to the driver: a range of numbered items, any part of which can be done by
// any worker, at any time, with the same result.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace playout {

__extension__ using Wide = __int128;

/// What a range of items adds up to. Counts, not rates: integer sums don't depend on how the range
/// was cut into chunks, or on the order in which they finish.
struct Tally {
  static constexpr std::string_view kMaxima = "/max";

  std::vector<std::uint64_t> counts;
  /// The smallest keys given to `offer`, ascending, up to `least_kept` of them. Like sums, they
  /// don't depend on the order of the chunks.
  std::vector<std::uint64_t> least;
  std::size_t least_kept = 0;
  /// Named lists of sums. A part grows as it is written to, and unwritten places read as zero. A
  /// part whose name ends with kMaxima holds maxima instead of sums.
  std::map<std::string, std::vector<Wide>, std::less<>> parts;

  /// Gives `count` sums of a part, starting at `first`. The span is valid until the next call for
  /// the same part.
  std::span<Wide> part(std::string_view name, std::size_t first, std::size_t count);
  Wide at(std::string_view name, std::size_t index) const;

  /// Whether `offer` would keep `key`.
  bool wants(std::uint64_t key) const {
    return least.size() < least_kept || (least_kept > 0 && key < least.back());
  }
  void offer(std::uint64_t key);

  Tally& operator+=(const Tally& other);
  friend bool operator==(const Tally&, const Tally&) = default;
};

/// The items from `begin` up to `end`, and what they yield.
struct Chunk {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;
  /// Starts as a copy of `Work::empty`.
  Tally tally;
  /// What can't be summed, such as rows to stream, in item order.
  std::vector<std::uint64_t> records;

  std::uint64_t size() const { return end - begin; }
};

/// Fills in a chunk. One worker does one chunk at a time, so it may keep state such as buffers.
using Worker = std::function<void(Chunk&)>;

/// The tally of the first `items` items.
struct Milestone {
  std::uint64_t items = 0;
  Tally tally;
};

struct Work {
  std::uint64_t items = 0;
  /// What progress is counted in, such as "games", and how many of them an item is.
  std::string unit;
  double units_per_item = 1;
  /// Chunks are sized by the clock, in multiples of `grain` where they can be, up to
  /// `largest_chunk`.
  std::uint64_t grain = 1;
  std::uint64_t largest_chunk = UINT64_MAX;
  Tally empty;
  std::function<Worker()> make_worker;
  /// Optional. Gets every chunk's records, in item order, one call at a time. Returns whether the
  /// work should go on. A resumed run hands over the saved records again, from the first.
  std::function<bool(std::span<const std::uint64_t> records)> consume;
  /// Optional. Called at each scheduled milestone, in order. Returns whether the work may end
  /// there.
  std::function<bool(const Milestone&)> is_settled;
  /// Optional. Identifies this work within its job, and promises that its items don't depend on the
  /// results of the job's earlier work. Its saved chunks then stay valid when the earlier work is
  /// extended.
  std::string name;
  /// Optional. Gives a name that covers everything that an item depends on within its job. Each
  /// item is then a chunk of its own. A checkpoint saves it under that name, and any later work
  /// reuses it for an item of the same name, whatever that item's number.
  std::function<std::string(std::uint64_t item)> item_name;
  /// Optional, for items of different sizes. Gives the total units of the first `items` items.
  std::function<double(std::uint64_t items)> units_before;
  /// Optional. Text for the end of the progress line. It never runs at the same time as `consume`.
  std::function<std::string()> remark;

  double units_in(std::uint64_t first_items) const {
    return units_before ? units_before(first_items)
                        : units_per_item * static_cast<double>(first_items);
  }
};

/// The scheduled milestones that were passed, and last the point where the work ended.
using Milestones = std::vector<Milestone>;

/// The first scheduled milestone past `items`: 10, 12, 16, 20, 25, 32, 40, 50, 64, 80, 100, 120 and
/// so on. The schedule ignores the total, so a longer run passes every milestone of a shorter one.
std::uint64_t next_milestone(std::uint64_t items);

}  // namespace playout
