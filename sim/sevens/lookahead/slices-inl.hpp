// Bit-sliced games: a game has one bit of a vector, and a vector holds one fact about all the
// games, such as "the nine of hearts is on the table". Highway compiles this once for each target.
#if defined(PLAYOUT_SLICES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PLAYOUT_SLICES_INL
#undef PLAYOUT_SLICES_INL
#else
#define PLAYOUT_SLICES_INL
#endif

#include <algorithm>
#include <array>
#include <span>

#include "sim/sevens/lookahead/lane_orders.hpp"
#include "sim/sevens/vector/streams-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace playout::sevens::HWY_NAMESPACE {

/// A bit for each game.
using Slice = Longs;
using LaneSlices = std::array<Slice, kLanes>;
constexpr int kGamesInSlice = 8 * kBatch;

HWY_INLINE Slice no_games() { return hn::Zero(kLongs); }
HWY_INLINE Slice all_games() { return hn::Not(no_games()); }

HWY_INLINE Slice any_of(const LaneSlices& lanes) {
  return ((lanes[0] | lanes[1]) | (lanes[2] | lanes[3])) |
         ((lanes[4] | lanes[5]) | (lanes[6] | lanes[7]));
}

/// The priorities of the lanes at each turn of an opponent. They are kept for the next candidate.
class SlicedLuck {
 public:
  /// From the highest bit of the priority to the lowest.
  using Priorities = std::array<LaneSlices, kPriorityBits>;

  /// For the samples from `first` on.
  HWY_INLINE void start(std::uint64_t key, int first) {
    for (std::size_t block = 0; block < kBlocks; ++block) {
      keys_[block] = luck_key(key, first + block * kSampleBlock);
    }
    turns_kept_ = 0;
    prefetch(0);
  }

  /// Each candidate must ask for the turns in order, from 0.
  HWY_INLINE const Priorities& at(int turn) {
    return turn < turns_kept_ ? kept_[turn] : make(turn);
  }

 private:
  static constexpr std::size_t kBlocks = kGamesInSlice / kSampleBlock;
  static constexpr int kMostKept = 64;

  /// Two neighbouring words from every second one of the `blocks`.
  template <class Tag>
  static HWY_INLINE hn::Vec<Tag> load_pairs(Tag tag, const SlicedOrders* const* blocks, int word) {
    if constexpr (hn::MaxLanes(Tag()) == 2) {
      return hn::Load(tag, &blocks[0]->words[word]);
    } else {
      constexpr hn::Half<Tag> kHalf;
      return hn::Combine(tag, load_pairs(kHalf, blocks + hn::MaxLanes(kHalf), word),
                         load_pairs(kHalf, blocks, word));
    }
  }

  HWY_NOINLINE const Priorities& make(int turn) {
    if (turn != next_turn_) prefetch(turn);
    const auto blocks = next_blocks_;
    turns_kept_ = std::min(turn + 1, kMostKept);
    Priorities& priorities = kept_[std::min(turn, kMostKept)];
    for (int bit = 0; bit < kPriorityBits; ++bit) {
      for (int lane = 0; lane < kLanes; lane += 2) {
        const Slice even = load_pairs(kLongs, blocks.data(), bit * kLanes + lane);
        const Slice odd = load_pairs(kLongs, blocks.data() + 1, bit * kLanes + lane);
        priorities[bit][lane] = hn::InterleaveLower(kLongs, even, odd);
        priorities[bit][lane + 1] = hn::InterleaveUpper(kLongs, even, odd);
      }
    }
    prefetch(turn + 1);
    return priorities;
  }

  /// Finding a turn's blocks and loading them is slow, so it starts a turn early.
  HWY_NOINLINE void prefetch(int turn) {
    next_turn_ = turn;
    for (std::size_t i = 0; i < kBlocks; ++i) {
      const SlicedOrders* const block = next_blocks_[i] = &orders_[block_at(keys_[i], turn)];
      for (std::size_t bit = 0; bit < kPriorityBits; ++bit)
        __builtin_prefetch(&block->words[bit * kLanes]);
    }
  }

  /// The last entry serves all the later turns of a long game.
  std::array<Priorities, kMostKept + 1> kept_;
  std::array<std::uint64_t, kBlocks> keys_;
  std::span<const SlicedOrders> orders_ = all_sliced_orders();
  std::array<const SlicedOrders*, kBlocks> next_blocks_;
  int next_turn_ = 0;
  int turns_kept_ = 0;
};

/// Counts a seat's cards. The count starts so high that the seat's last card makes it overflow.
class CardCounter {
 public:
  HWY_INLINE void start(int cards) {
    for (std::size_t bit = 0; bit < bits_.size(); ++bit) {
      bits_[bit] = (-cards >> bit & 1) != 0 ? all_games() : no_games();
    }
  }

  /// Returns the games in which the card that was `played` was the last.
  HWY_INLINE Slice count(Slice played) {
    for (Slice& bit : bits_) {
      const Slice carry = bit & played;
      bit = bit ^ played;
      played = carry;
    }
    return played;
  }

 private:
  std::array<Slice, 5> bits_;
};

}  // namespace playout::sevens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
