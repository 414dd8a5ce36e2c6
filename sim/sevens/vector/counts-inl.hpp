// Counting the turns and choices of a vector of games. Highway compiles this once for each target.
#if defined(PLAYOUT_VECTOR_COUNTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PLAYOUT_VECTOR_COUNTS_INL
#undef PLAYOUT_VECTOR_COUNTS_INL
#else
#define PLAYOUT_VECTOR_COUNTS_INL
#endif

#include <algorithm>
#include <array>

#include "sim/sevens/vector/planes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace playout::sevens::HWY_NAMESPACE {

/// Adds up `Outcomes::turns`, `choices` and `decisions` for one batch.
struct alignas(kBatch) TurnCounts {
  using Counts = std::array<std::uint16_t, kBatch>;

  /// The choices at the turn that is being taken.
  Bytes choices_now;
  Counts turns;
  Counts choices;
  Counts decisions;

  /// A named opening is a turn with one choice, which is taken before the others.
  void start(Rules rules) {
    turns.fill(rules.names_opening() ? 1 : 0);
    choices = turns;
    decisions.fill(0);
  }

  HWY_INLINE void begin_turn(Bytes playable_lanes, Bytes passes_left) {
    LaneChoice playable;
    playable.set(playable_lanes);
    const Bytes cards = playable.count();
    choices_now = cards + hn::Min(hn::Min(cards, passes_left), every_game(1));
  }

  /// `is_counted` is 0 or 1.
  HWY_NOINLINE void end_turn(Bytes is_counted) {
    add(is_counted, turns);
    add(choices_now & (hn::Zero(kBytes) - is_counted), choices);
    add(hn::Min(hn::SaturatedSub(choices_now, every_game(1)), is_counted), decisions);
  }

  void store(std::size_t first, Outcomes& outcomes) const {
    std::ranges::copy(turns, &outcomes.turns[first]);
    std::ranges::copy(choices, &outcomes.choices[first]);
    std::ranges::copy(decisions, &outcomes.decisions[first]);
  }

  static HWY_INLINE void add(Bytes more, Counts& counts) {
    HWY_ALIGN std::array<std::uint8_t, kBatch> bytes;
    hn::Store(more, kBytes, bytes.data());
    for (std::size_t i = 0; i < kBatch; ++i) counts[i] += bytes[i];
  }
};

}  // namespace playout::sevens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
