// A vector of games that share a position and differ in the hidden hands, played to the end under
// any rules. sliced_games-inl.hpp is faster in the usual case. Highway compiles this once for each
// target.
#if defined(PLAYOUT_ROLLOUT_GAMES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PLAYOUT_ROLLOUT_GAMES_INL
#undef PLAYOUT_ROLLOUT_GAMES_INL
#else
#define PLAYOUT_ROLLOUT_GAMES_INL
#endif

#include <array>

#include "sim/sevens/lookahead/lane_orders.hpp"
#include "sim/sevens/vector/ranks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace playout::sevens::HWY_NAMESPACE {

/// A Candidate, laid out by lane.
struct Plan {
  /// The place of each of the player's cards in its preference, looked up by the low or the high
  /// half of the card's byte. The cards of others have 0.
  struct alignas(16) Ranks {
    std::array<std::uint8_t, 16> inner{};
    std::array<std::uint8_t, 16> outer{};
  };

  explicit Plan(const Candidate& candidate) : passes(!candidate.move) {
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
  bool passes;
};

/// The highest rank, found pairwise: each turn waits for the one before, and a chain of seven
/// comparisons would be its longest part.
HWY_INLINE Bytes highest(const LaneBytes& ranks) {
  return hn::Max(hn::Max(hn::Max(ranks[0], ranks[1]), hn::Max(ranks[2], ranks[3])),
                 hn::Max(hn::Max(ranks[4], ranks[5]), hn::Max(ranks[6], ranks[7])));
}

/// Lays the open card of the lane whose rank is `best`, if there is one.
HWY_INLINE void lay_best(const LaneBytes& ranks, Bytes best, LaneBytes& open) {
  LaneBytes cards;
  HWY_UNROLL(8)
  for (int lane = 0; lane < kLanes; ++lane) {
    cards[lane] = hn::IfThenElseZero(ranks[lane] == best, open[lane]);
  }
  lay(cards, open);
}

// Each of the `move_` functions lays at most one card in each game, and is nonzero where it did.

PLAYOUT_INLINE_IF_NATIVE Bytes move_by_plan(const Plan& plan, LaneBytes& open) {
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

/// Plays in the playable lane that has the highest priority, which is a uniform choice.
HWY_INLINE Bytes move_by_chance(const LaneBytes& hand, const LaneBytes& priorities,
                                LaneBytes& open) {
  LaneBytes playable;
  HWY_UNROLL(8)
  for (int lane = 0; lane < kLanes; ++lane) {
    playable[lane] =
        hn::IfThenElseZero((hand[lane] & open[lane]) != hn::Zero(kBytes), priorities[lane]);
  }
  const Bytes best = highest(playable);
  lay_best(priorities, best, open);
  return best;
}

/// How an opponent is thought to play.
struct ModelledSeat {
  VectorRanking ranking;
  SevenRanks sevens;
  /// All ones in the games where the opponent chooses uniformly instead of by the ranking.
  Bytes is_uniform;
};

/// Plays the card of the highest rank. Ranks may be equal, and then the first lane wins.
PLAYOUT_INLINE_IF_NATIVE Bytes move_by_model(const ModelledSeat& model, const LaneBytes& hand,
                                             const LaneBytes& priorities, LaneBytes& open) {
  LaneBytes cards;
  LaneBytes best_so_far;
  Bytes best = hn::Zero(kBytes);
  HWY_UNROLL(8)
  for (int lane = 0; lane < kLanes; ++lane) {
    cards[lane] = hand[lane] & open[lane];
    const Bytes by_chance = hn::IfThenZeroElse(cards[lane] == hn::Zero(kBytes), priorities[lane]);
    const Bytes by_ranking =
        model.ranking.rank_of_first(lane, from_card_on(hand[lane], cards[lane]), model.sevens);
    best = hn::Max(best, hn::IfVecThenElse(model.is_uniform, by_chance, by_ranking));
    best_so_far[lane] = best;
  }
  // The lane to play is the first at which the best rank has been reached.
  Bytes reached_before = hn::Zero(kBytes);
  HWY_UNROLL(8)
  for (int lane = 0; lane < kLanes; ++lane) {
    const Bytes reached = hn::VecFromMask(kBytes, best_so_far[lane] == best);
    cards[lane] = cards[lane] & hn::AndNot(reached_before, reached);
    reached_before = reached;
  }
  lay(cards, open);
  return best;
}

/// The opponents' random choices: a lane order for each game, at each of their turns.
class OpponentLuck {
 public:
  /// For the samples from `first` on. A sample's luck doesn't depend on the width of a vector.
  OpponentLuck(std::uint64_t key, int first)
      : key_(luck_key(key, first)), column_(first % kSampleBlock) {}

  HWY_INLINE LaneBytes next_priorities() {
    const LaneOrders& block = orders_[block_at(key_, turn_++)];
    LaneBytes priorities;
    HWY_UNROLL(8)
    for (int lane = 0; lane < kLanes; ++lane) {
      priorities[lane] = hn::Load(kBytes, &block.priorities[lane][column_]);
    }
    return priorities;
  }

 private:
  std::span<const LaneOrders> orders_ = all_lane_orders();
  std::uint64_t key_;
  int column_;
  int turn_ = 0;
};

/// Here the opponents are numbered from 0, in playing order after the player, who comes last.
class RolloutGames {
 public:
  HWY_NOINLINE explicit RolloutGames(const Rollouts::Start& start)
      : view_(start.view), rules_(view_.rules), player_(rules_.players - 1) {
    for (int seat = 0; seat <= player_; ++seat) {
      const int real = view_.seat_after(seat);
      // A seat that is out must not look like the winner.
      first_standings_.cards_left[seat] =
          every_game(view_.is_out(real) ? 1 : view_.hand_sizes[real]);
      first_standings_.passes[seat] = every_game(view_.passes[real]);
      if (seat < player_) models_[seat].ranking.assign(start.fast_model[seat].get(), rules_);
    }
    for (int lane = 0; lane < kLanes; ++lane) {
      hands_[player_][lane] = every_game(lane_byte(view_.hand, lane));
    }
    first_lanes_.set(rules_, view_.table);
  }

  /// Takes the next kBatch of the `deals`.
  HWY_NOINLINE void deal(const LikelyDeal* deals) {
    for (int other = 0; other < player_; ++other) {
      HWY_ALIGN std::array<std::array<std::uint8_t, kBatch>, kLanes + 1> bytes;
      for (std::size_t i = 0; i < kBatch; ++i) {
        const std::uint64_t cards = deals[i].hands[other].bits();
        for (int lane = 0; lane < kLanes; ++lane)
          bytes[lane][i] = static_cast<std::uint8_t>(cards >> 8 * lane);
        bytes[kLanes][i] = (deals[i].uniform_players >> other & 1) != 0 ? 0xFF : 0;
      }
      for (int lane = 0; lane < kLanes; ++lane) {
        const Bytes cards = hn::Load(kBytes, bytes[lane].data());
        hands_[other][lane] = is_lower(lane) ? reverse_bits(cards) : cards;
      }
      ModelledSeat& model = models_[other];
      model.is_uniform = hn::Load(kBytes, bytes[kLanes].data());
      if (!model.ranking.is_uniform()) model.ranking.rank_sevens(hands_[other], model.sevens);
    }
  }

  /// Makes the plan's move and plays on. Gives the player's score in each game: see `top_score`.
  HWY_NOINLINE Bytes score_with(const Plan& plan, const OpponentLuck& luck) const {
    const Bytes top = every_game(top_score(rules_));
    if (plan.cards_left == 0) return top;
    // A forced pass may put the player out. It is then the only move, and the game is lost.
    if (plan.passes && rules_.puts_out(view_.passes[view_.seat] + 1)) {
      return hn::SaturatedSub(top, every_game(std::min(rules_.cost_of(view_.hand), 255)));
    }
    std::array<Table, 1> table = {{{*this, plan, luck, first_lanes_}}};
    Lanes& lanes = table[0].lanes;
    LaneBytes cards;
    HWY_UNROLL(8)
    for (int lane = 0; lane < kLanes; ++lane) cards[lane] = every_game(plan.move[lane]);
    lay(cards, lanes.open);
    table[0].reached = lanes.open;

    std::array<Standings, 1> standings;
    auto& [cards_left, passes] = standings[0];
    for (int seat = 0; seat <= player_; ++seat) {
      cards_left[seat] =
          seat == player_ ? every_game(plan.cards_left) : first_standings_.cards_left[seat];
      passes[seat] = first_standings_.passes[seat];
    }
    if (!rules_.has_pass_limit()) {
      play_out(player_ + 1, 0, table, standings);
    } else {
      passes[player_] = passes[player_] + every_game(plan.passes ? 1 : 0);
      lanes.lay_down(cards, hn::Zero(kBytes));
      play_out_with_limit(rules_, 0, table, standings);
    }
    if (rules_.objective != Objective::kPipsLeft) return hn::SaturatedSub(top, cards_left[player_]);
    const Bytes pips = hn::SaturatedAdd(pips_in(hands_[player_], table[0].reached, 0),
                                        pips_in(hands_[player_], table[0].reached, 2));
    return top - hn::IfThenZeroElse(cards_left[player_] == hn::Zero(kBytes), pips);
  }

 private:
  /// What `play_out` asks for moves.
  struct Table {
    HWY_INLINE Bytes move(int seat) {
      if (seat == games.player_) return move_by_plan(plan, lanes.open);
      const LaneBytes priorities = luck.next_priorities();
      if (games.models_[seat].ranking.is_uniform()) {
        return move_by_chance(games.hands_[seat], priorities, lanes.open);
      }
      return move_by_model(games.models_[seat], games.hands_[seat], priorities, lanes.open);
    }
    HWY_INLINE void end_turn(int seat, Bytes is_counted) {
      if (seat == games.player_) keep_where(is_counted, lanes.open, reached);
    }
    HWY_INLINE void lay_down(int seat, Bytes is_out) { lanes.lay_down(games.hands_[seat], is_out); }

    const RolloutGames& games;
    const Plan& plan;
    OpponentLuck luck;
    Lanes lanes;
    /// The open cards after the player's last turn that counted, which show the cards it has left.
    LaneBytes reached;
  };

  BatchHands hands_;
  std::array<ModelledSeat, kMostPlayers - 1> models_;
  Lanes first_lanes_;
  Standings first_standings_;
  const View& view_;
  Rules rules_;
  int player_;
};

}  // namespace playout::sevens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
