// A vector of games that share a position and differ in the hidden hands. Highway compiles this
// once for each target.
#if defined(PLAYOUT_SAMPLED_GAMES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PLAYOUT_SAMPLED_GAMES_INL
#undef PLAYOUT_SAMPLED_GAMES_INL
#else
#define PLAYOUT_SAMPLED_GAMES_INL
#endif

#include <array>

#include "sim/sevens/lookahead/lane_orders.hpp"
#include "sim/sevens/vector/turns-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace playout::sevens::HWY_NAMESPACE {

/// A Candidate, laid out by lane.
struct Plan {
  /// The place of each of the player's cards in its preference, by the two halves of the card's
  /// byte; and 0 for the cards of others.
  struct alignas(16) Ranks {
    std::array<std::uint8_t, 16> inner{};
    std::array<std::uint8_t, 16> outer{};
  };

  explicit Plan(const Candidate& candidate) {
    if (candidate.move) move[lane_of(*candidate.move)] = bit_of(*candidate.move);
    for (const Card card : candidate.preference) {
      const int bit = bit_of(card);
      Ranks& lane = ranks[lane_of(card)];
      (bit < 16 ? lane.inner[bit] : lane.outer[bit / 16]) = ++cards_left;
    }
  }

  std::array<Ranks, kLanes> ranks;
  std::array<std::uint8_t, kLanes> move{};
  std::uint8_t cards_left = 0;
};

/// How the seats move in a roll-out. The others are numbered from 0, in playing order after the
/// player, and choose uniformly. The player comes last, and follows its plan.
class RolloutTable {
 public:
  /// Where a block of samples takes its lane orders from, and a vector's place in the block.
  struct Luck {
    const std::vector<LaneOrders>* orders;
    std::uint64_t state;
    int column;

    HWY_INLINE const LaneOrders& next() {
      state += SplitMix64::kStep;
      return (*orders)[(SplitMix64::mix(state) >> 32) * orders->size() >> 32];
    }
  };

  /// Makes the plan's move.
  HWY_INLINE RolloutTable(const BatchHands& hands, const std::array<std::uint8_t, kLanes>& open,
                          int player, const Plan& plan, Luck luck)
      : hands_(hands), plan_(plan), luck_(luck), player_(player) {
    LaneBytes cards;
    HWY_UNROLL(8)
    for (int lane = 0; lane < kLanes; ++lane) {
      open_[lane] = every_game(open[lane]);
      cards[lane] = every_game(plan.move[lane]);
    }
    lay(cards, open_);
  }

  HWY_INLINE Bytes move(int seat) {
    return seat == player_ ? move_by_plan(plan_, open_)
                           : move_in_order(hands_[seat], luck_.next(), open_);
  }

  HWY_INLINE static void end_turn(int /*seat*/, Bytes /*is_counted*/) {}

  PLAYOUT_INLINE_IF_NATIVE static Bytes move_by_plan(const Plan& plan, LaneBytes& open) {
    LaneBytes ranks;
    HWY_UNROLL(8)
    for (int lane = 0; lane < kLanes; ++lane) {
      const Plan::Ranks& own = plan.ranks[lane];
      ranks[lane] = hn::TableLookupBytes(hn::LoadDup128(kBytes, own.inner.data()),
                                         open[lane] & every_game(15)) |
                    hn::TableLookupBytes(hn::LoadDup128(kBytes, own.outer.data()),
                                         hn::ShiftRight<4>(open[lane]));
    }
    const Bytes best = highest(ranks);
    lay_best(ranks, hn::Max(best, every_game(1)), open);
    return best;
  }

 private:
  /// Pairwise, since each turn waits for the one before, and a chain of seven would be its longest
  /// part.
  HWY_INLINE static Bytes highest(const LaneBytes& ranks) {
    return hn::Max(hn::Max(hn::Max(ranks[0], ranks[1]), hn::Max(ranks[2], ranks[3])),
                   hn::Max(hn::Max(ranks[4], ranks[5]), hn::Max(ranks[6], ranks[7])));
  }

  /// Lays the open card of the lane whose rank is `best`, if there is one.
  HWY_INLINE static void lay_best(const LaneBytes& ranks, Bytes best, LaneBytes& open) {
    LaneBytes cards;
    HWY_UNROLL(8)
    for (int lane = 0; lane < kLanes; ++lane) {
      cards[lane] = hn::IfThenElseZero(ranks[lane] == best, open[lane]);
    }
    lay(cards, open);
  }

  HWY_INLINE Bytes move_in_order(const LaneBytes& hand, const LaneOrders& orders,
                                 LaneBytes& open) const {
    LaneBytes ranks;
    LaneBytes playable;
    HWY_UNROLL(8)
    for (int lane = 0; lane < kLanes; ++lane) {
      ranks[lane] = hn::Load(kBytes, &orders.priorities[lane][luck_.column]);
      playable[lane] =
          hn::IfThenElseZero((hand[lane] & open[lane]) != hn::Zero(kBytes), ranks[lane]);
    }
    const Bytes best = highest(playable);
    lay_best(ranks, best, open);
    return best;
  }

  LaneBytes open_;
  const BatchHands& hands_;
  const Plan& plan_;
  Luck luck_;
  int player_;
};

/// A vector of deals that agree with what the player knows, numbered as for a RolloutTable.
class SampledGames {
 public:
  HWY_INLINE explicit SampledGames(const Rollouts::Start& start)
      : start_(start), others_(start.rules.players - 1) {
    for (int other = 0; other < others_; ++other) {
      hand_sizes_[other] = start.hand_sizes[seat_of(other)];
    }
    for (const Card card : Rules{.ace_high = start.rules.ace_high}.open_cards(start.table)) {
      open_[lane_of(card)] = bit_of(card);
    }
  }

  /// Takes up the samples from `first` on.
  HWY_NOINLINE void deal(std::uint64_t key, const OpenHoldings& holdings, int first) {
    luck_ = {&all_lane_orders(), SplitMix64::word(key, 3 + first / kSampleBlock),
             first % kSampleBlock};

    // As in `deal_batch`, the free places in each hand and in those before it.
    SeatBytes free_places;
    Bytes total = hn::Zero(kBytes);
    for (int other = 0; other < others_; ++other) {
      const int seat = seat_of(other);
      const Bytes lanes = hn::LoadU(kBytes, &holdings[seat][first]);
      const CardSet known = start_.hidden.known(seat);
      HWY_UNROLL(8)
      for (int lane = 0; lane < kLanes; ++lane) {
        hands_[other][lane] =
            hn::IfThenElseZero(hn::TestBit(lanes, every_game(1 << lane)), every_game(open_[lane]));
      }
      for (const Card card : known) give(other, card, every_game(0xFF));
      total = total + every_game(hand_sizes_[other] - known.size()) - hn::PopulationCount(lanes);
      free_places[other] = total;
    }

    const CardSet shuffled = start_.hidden.shuffled();
    Places places;
    draw_places(Keys(key, {static_cast<std::uint64_t>(first), kBatch}), shuffled.size(), places);
    int dealt = 0;
    for (const Card card : shuffled) {
      const Bytes place = places[dealt++];
      Bytes is_taken = hn::Zero(kBytes);
      for (int other = 0; other < others_; ++other) {
        const Bytes is_held = take_place(place, free_places[other]);
        give(other, card, is_held ^ is_taken);
        is_taken = is_held;
      }
    }
  }

  /// Makes the move and plays on. Gives 1 for each game that the player wins, and 0 for the others.
  HWY_NOINLINE Bytes wins_with(const Plan& plan) const {
    if (plan.cards_left == 0) return every_game(1);
    const int player = others_;
    std::array<RolloutTable, 1> table = {RolloutTable(hands_, open_, player, plan, luck_)};
    std::array<Standings, 1> standings;
    auto& [cards_left, passes] = standings.front();
    for (int seat = 0; seat <= player; ++seat) {
      cards_left[seat] = every_game(seat == player ? plan.cards_left : hand_sizes_[seat]);
      passes[seat] = hn::Zero(kBytes);
    }
    play_out(others_ + 1, 0, table, standings);
    return every_game(1) - hn::Min(cards_left[player], every_game(1));
  }

 private:
  int seat_of(int other) const { return (start_.seat + 1 + other) % start_.rules.players; }

  HWY_INLINE void give(int other, Card card, Bytes in_games) {
    Bytes& cards = hands_[other][lane_of(card)];
    cards = hn::OrAnd(cards, in_games, every_game(bit_of(card)));
  }

  BatchHands hands_;
  std::array<std::uint8_t, kLanes> open_{};
  std::array<std::uint8_t, kMostPlayers - 1> hand_sizes_{};
  const Rollouts::Start& start_;
  int others_;
  RolloutTable::Luck luck_{};
};

}  // namespace playout::sevens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
