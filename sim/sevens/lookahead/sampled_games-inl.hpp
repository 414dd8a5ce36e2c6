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
#include "sim/sevens/vector/table-inl.hpp"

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

/// The others are numbered from 0, in playing order after the player.
class SampledGames {
 public:
  HWY_INLINE explicit SampledGames(const Rollouts::Position& position)
      : position_(position), others_(position.rules.players - 1), orders_(all_lane_orders()) {
    for (int other = 0; other < others_; ++other)
      hand_sizes_[other] = position.hand_sizes[seat_of(other)];
    for (const Card card : Rules{.ace_high = position.rules.ace_high}.open_cards(position.table)) {
      open_[lane_of(card)] = bit_of(card);
    }
  }

  /// Takes up the samples from `first` on.
  HWY_NOINLINE void deal(std::uint64_t key, const OpenHoldings& holdings, int first) {
    luck_ = SplitMix64::word(key, 3 + first / kSampleBlock);
    column_ = first % kSampleBlock;

    // As in `deal_batch`, the free places in each hand and in those before it.
    std::array<Bytes, kMostPlayers> free_places;
    Bytes places = hn::Zero(kBytes);
    for (int other = 0; other < others_; ++other) {
      const int seat = seat_of(other);
      const Bytes lanes = hn::LoadU(kBytes, &holdings[seat][first]);
      const CardSet known = position_.hidden.known(seat);
      HWY_UNROLL(8)
      for (int lane = 0; lane < kLanes; ++lane) {
        hands_[other][lane] =
            hn::IfThenElseZero(hn::TestBit(lanes, every_game(1 << lane)), every_game(open_[lane]));
      }
      for (const Card card : known) give(other, card, every_game(0xFF));
      places = places + every_game(hand_sizes_[other] - known.size()) - hn::PopulationCount(lanes);
      free_places[other] = places;
    }

    constexpr hn::ScalableTag<std::int8_t> kSigned;
    Streams<DealStream> streams;
    streams.start(Keys(key, {static_cast<std::uint64_t>(first), kBatch}), kDealPurpose);
    int undealt = position_.hidden.shuffled().size();
    for (const Card card : position_.hidden.shuffled()) {
      const auto place = hn::BitCast(kSigned, streams.below(every_game(undealt--)));
      Bytes is_taken = hn::Zero(kBytes);
      for (int other = 0; other < others_; ++other) {
        const Bytes is_held = hn::VecFromMask(
            kBytes, hn::RebindMask(kBytes, place < hn::BitCast(kSigned, free_places[other])));
        free_places[other] = free_places[other] + is_held;
        give(other, card, is_held ^ is_taken);
        is_taken = is_held;
      }
    }
  }

  /// Makes the move and plays on. Gives 1 for each game that the player wins, and 0 for the others.
  HWY_NOINLINE Bytes play_out(const Plan& plan) const {
    LaneBytes open;
    for (int lane = 0; lane < kLanes; ++lane) open[lane] = every_game(open_[lane]);
    LaneBytes cards;
    for (int lane = 0; lane < kLanes; ++lane) cards[lane] = every_game(plan.move[lane]);
    lay(cards, open);

    Bytes own_left = every_game(plan.cards_left);
    std::array<Bytes, kMostPlayers> left;
    for (int other = 0; other < others_; ++other) left[other] = every_game(hand_sizes_[other]);
    // The others play on in a game that is decided, but the player stops once it has lost.
    Bytes may_win = every_game(1);
    std::uint64_t luck = luck_;
    while (!hn::AllTrue(kBytes, hn::Min(may_win, own_left) == hn::Zero(kBytes))) {
      for (int other = 0; other < others_; ++other) {
        left[other] = left[other] - move_in_order(hands_[other], next_orders(luck), open);
        may_win = hn::Min(may_win, left[other]);
      }
      own_left = own_left - hn::Min(move_by_plan(plan, open), may_win);
    }
    return every_game(1) - hn::Min(own_left, every_game(1));
  }

 private:
  int seat_of(int other) const { return (position_.seat + 1 + other) % position_.rules.players; }

  HWY_INLINE void give(int other, Card card, Bytes in_games) {
    Bytes& cards = hands_[other][lane_of(card)];
    cards = hn::OrAnd(cards, in_games, every_game(bit_of(card)));
  }

  HWY_INLINE const LaneOrders& next_orders(std::uint64_t& luck) const {
    luck += SplitMix64::kStep;
    return orders_[(SplitMix64::mix(luck) >> 32) * orders_.size() >> 32];
  }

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

  /// Both moves give 1 for each game in which a card was laid.
  HWY_INLINE Bytes move_in_order(const LaneBytes& hand, const LaneOrders& orders,
                                 LaneBytes& open) const {
    LaneBytes ranks;
    LaneBytes playable;
    HWY_UNROLL(8)
    for (int lane = 0; lane < kLanes; ++lane) {
      ranks[lane] = hn::Load(kBytes, &orders.priorities[lane][column_]);
      playable[lane] =
          hn::IfThenElseZero((hand[lane] & open[lane]) != hn::Zero(kBytes), ranks[lane]);
    }
    const Bytes best = highest(playable);
    lay_best(ranks, best, open);
    return hn::Min(best, every_game(1));
  }

  HWY_INLINE static Bytes move_by_plan(const Plan& plan, LaneBytes& open) {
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
    return hn::Min(best, every_game(1));
  }

  std::array<LaneBytes, kMostPlayers - 1> hands_;
  std::array<std::uint8_t, kLanes> open_{};
  std::array<std::uint8_t, kMostPlayers - 1> hand_sizes_{};
  const Rollouts::Position& position_;
  int others_;
  const std::vector<LaneOrders>& orders_;
  /// Where this block's sequence of lane orders starts, and this vector's place in the block.
  std::uint64_t luck_ = 0;
  int column_ = 0;
};

}  // namespace playout::sevens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
