// Rollouts in the usual case: the opponents choose uniformly, there is no pass limit, and only wins
// count. Highway compiles this once for each target.
#if defined(PLAYOUT_SLICED_GAMES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PLAYOUT_SLICED_GAMES_INL
#undef PLAYOUT_SLICED_GAMES_INL
#else
#define PLAYOUT_SLICED_GAMES_INL
#endif

#include <algorithm>
#include <array>
#include <ranges>
#include <span>

#include "sim/sevens/lookahead/slices-inl.hpp"
#include "sim/sevens/vector/batch-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace playout::sevens::HWY_NAMESPACE {

/// Games that share a position and differ in the hidden hands. The opponents are numbered from 0,
/// in playing order after the player.
class SlicedGames {
 public:
  HWY_NOINLINE SlicedGames(const View& view, const HiddenHands& hidden)
      : view_(view), hidden_(hidden), opponents_(view.rules.players - 1) {
    const CardSet left = view.rules.deck() - view.table;
    for (const Card card : left) {
      const int lane = lane_of(card);
      const int place = 1 + ((left & cards_of(lane)) - outward_from(card)).size();
      slots_[card.index()] = kSlotsInLane * lane + place;
      if (!view.hand.contains(card)) lengths_[lane] = std::max(lengths_[lane], place);
    }
    for (int lane = 0; lane < kLanes; ++lane) {
      const Card seven(static_cast<Suit>(lane / 2), kSeven);
      const bool waits = !is_lower(lane) && left.contains(seven);
      gates_[lane] = waits ? slots_[seven.index()] : 0;
    }
    laid_[0] = all_games();
    for (const Card card : hidden.shuffled()) shuffled_slots_[shuffled_++] = slots_[card.index()];
  }

  /// Deals the samples from `first` up to `last`: the open cards as `holdings` says, and the rest
  /// at random.
  HWY_NOINLINE void deal(const OpenHoldings& holdings, std::uint64_t key, int first, int last) {
    luck_.start(key, first);
    for (int other = 0; other < opponents_; ++other) edges_[other].fill(no_games());
    for (const Card card : view_.rules.deck() - view_.table - view_.hand) {
      edges_[opponents_ - 1][slots_[card.index()]] = all_games();
    }
    samples_ = no_games();
    for (int game = 0; game < last - first; game += kBatch) {
      deal_batch(holdings, key, first, game);
      set_batch(samples_, game, every_game(0xFF));
    }
    // So far, each opponent has a set of cards that includes those of the opponents before it.
    for (int other = opponents_ - 1; other >= 0; --other) {
      Slice holds_next = no_games();
      HWY_UNROLL(4)
      for (int slot = kSlots - 1; slot >= 0; --slot) {
        Slice holds = edges_[other][slot];
        if (other > 0) holds = holds ^ edges_[other - 1][slot];
        edges_[other][slot] = holds ^ holds_next;
        holds_next = holds;
      }
    }
  }

  /// Makes the candidate's move and plays on. Returns the games that the player wins.
  HWY_NOINLINE Slice wins_of(const Candidate& candidate) {
    if (candidate.preference.empty()) return all_games();
    std::fill(laid_.begin() + 1, laid_.end(), no_games());
    if (candidate.move) laid_[slots_[candidate.move->index()]] = all_games();
    std::array<OwnCard, kCards / kFewestPlayers> own;
    int held = 0;
    for (const Card card : candidate.preference | std::views::reverse) {
      const int slot = slots_[card.index()];
      own[held++] = {&laid_[slot],
                     &laid_[slot % kSlotsInLane == 1 ? gates_[lane_of(card)] : slot - 1]};
    }
    std::array<CardCounter, kMostPlayers> counters;
    for (int other = 0; other < opponents_; ++other) {
      counters[other].start(view_.hand_sizes[view_.seat_after(other)]);
    }
    counters[opponents_].start(held);

    Slice undecided = samples_;
    Slice wins = no_games();
    for (int turn = 0; !hn::AllTrue(kLongs, undecided == no_games());) {
      LaneSlices lanes;
      sweep<false, true>(lanes, 0);
      for (int other = 0;;) {
        undecided = hn::AndNot(counters[other].count(any_of(lanes)), undecided);
        keep_highest(lanes, luck_.at(turn++));
        if (++other == opponents_) break;
        sweep<true, true>(lanes, other);
      }
      if (hn::AllTrue(kLongs, undecided == no_games())) break;
      sweep<true, false>(lanes, 0);
      const Slice is_done =
          counters[opponents_].count(play_favourite({own.data(), own.data() + held}));
      wins = wins | (is_done & undecided);
      undecided = hn::AndNot(is_done, undecided);
    }
    return wins;
  }

 private:
  /// A lane's slots are an empty one, and then one for each card that is not yet on the table.
  static constexpr int kSlotsInLane = 8;
  static constexpr int kSlots = kLanes * kSlotsInLane;
  using Slots = std::array<Slice, kSlots>;

  struct OwnCard {
    Slice* is_laid;
    /// Whether the card before it is laid.
    const Slice* is_reached;
  };

  /// Sets the bits of the kBatch games from `game` on. Each byte of `truth` is 0 or all ones.
  static HWY_INLINE void set_batch(Slice& slice, int game, Bytes truth) {
    hn::StoreMaskBits(kBytes, hn::MaskFromVec(truth),
                      reinterpret_cast<std::uint8_t*>(&slice) + game / 8);
  }

  /// Gives each opponent but the last its own cards and those of the opponents before it.
  HWY_INLINE void deal_batch(const OpenHoldings& holdings, std::uint64_t key, int first, int game) {
    Places places;
    draw_places(Keys(key, {static_cast<std::uint64_t>(first + game), kBatch}), shuffled_, places);
    Bytes lanes = hn::Zero(kBytes);
    CardSet known;
    int cards = 0;
    for (int other = 0; other + 1 < opponents_; ++other) {
      const int seat = view_.seat_after(other);
      lanes = lanes | hn::LoadU(kBytes, &holdings[seat][first + game]);
      known |= hidden_.known(seat);
      cards += view_.hand_sizes[seat];
      const auto give = [&](Card card, Bytes truth) HWY_ATTR {
        set_batch(edges_[other][slots_[card.index()]], game, truth);
      };
      for (const Card card : known) give(card, every_game(0xFF));
      for (const Card card : hidden_.open()) {
        give(card, hn::VecFromMask(kBytes, hn::TestBit(lanes, every_game(1 << lane_of(card)))));
      }
      Bytes free_places = every_game(cards - known.size()) - hn::PopulationCount(lanes);
      HWY_UNROLL(4)
      for (int i = 0, end = shuffled_; i < end; ++i) {
        set_batch(edges_[other][shuffled_slots_[i]], game, take_place(places[i], free_places));
      }
    }
  }

  /// With `kLays`, lays the open card of each game's lane in `lanes`. With `kLooks`, it then sets
  /// `lanes` to those in which the opponent `other` can play.
  template <bool kLays, bool kLooks>
  PLAYOUT_INLINE_IF_NATIVE void sweep(LaneSlices& lanes, int other) {
    HWY_UNROLL(8)
    for (int lane = 0; lane < kLanes; ++lane) {
      Slice* const laid = &laid_[kSlotsInLane * lane];
      const Slice* const edges = &edges_[other][kSlotsInLane * lane];
      const int length = lengths_[lane];
      const Slice chosen = kLays ? lanes[lane] : no_games();
      Slice reached = chosen;
      Slice holds_next = edges[0];
      HWY_UNROLL(8)
      for (int slot = 1; slot < kSlotsInLane; ++slot) {
        if (slot > length) break;
        Slice is_laid = laid[slot];
        if (kLays) {
          const Slice was_laid = is_laid;
          laid[slot] = is_laid = was_laid | reached;
          reached = was_laid & chosen;
        }
        holds_next = holds_next ^ (is_laid & edges[slot]);
      }
      if (kLooks) lanes[lane] = is_lower(lane) ? holds_next : holds_next & laid_[gates_[lane]];
    }
  }

  /// Leaves each game only the lane with the highest priority, which is a uniform choice.
  static PLAYOUT_INLINE_IF_NATIVE void keep_highest(LaneSlices& lanes,
                                                    const SlicedLuck::Priorities& priorities) {
    for (const LaneSlices& has_bit : priorities) {
      LaneSlices higher;
      for (int lane = 0; lane < kLanes; ++lane) higher[lane] = lanes[lane] & has_bit[lane];
      const Slice any_higher = any_of(higher);
      for (int lane = 0; lane < kLanes; ++lane) {
        lanes[lane] = hn::AndNot(hn::AndNot(has_bit[lane], any_higher), lanes[lane]);
      }
    }
  }

  /// Lays the first playable one of the `cards`, and returns the games that had one.
  static HWY_INLINE Slice play_favourite(std::span<const OwnCard> cards) {
    Slice played = no_games();
    for (const OwnCard card : cards) {
      const Slice is_open = hn::AndNot(*card.is_laid, *card.is_reached);
      *card.is_laid = *card.is_laid | hn::AndNot(played, is_open);
      played = played | is_open;
    }
    return played;
  }

  /// The games in which each slot's card is on the table. Slot 0 has all games.
  Slots laid_;
  /// For each opponent, the games in which it was dealt just one of a slot's card and the next. It
  /// holds a lane's next card if it has an odd number of these at the empty slot and the laid ones.
  std::array<Slots, kMostPlayers - 1> edges_;
  /// The games that are real samples. The last slice may have fewer than it can hold.
  Slice samples_;
  SlicedLuck luck_;
  /// By the card's index.
  std::array<std::uint8_t, 64> slots_{};
  /// In the order of dealing.
  std::array<std::uint8_t, kCards> shuffled_slots_;
  int shuffled_ = 0;
  /// The number of each lane's cards up to the last that an opponent holds.
  std::array<int, kLanes> lengths_{};
  /// The slot that must be laid before a lane's first card: its seven's, or slot 0.
  std::array<int, kLanes> gates_;
  const View& view_;
  const HiddenHands& hidden_;
  int opponents_;
};

}  // namespace playout::sevens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
