// A vector of LikelyDeals, played out under any rules with opponents who follow their models.
// Highway compiles this once for each target.
#if defined(PLAYOUT_MODELLED_GAMES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PLAYOUT_MODELLED_GAMES_INL
#undef PLAYOUT_MODELLED_GAMES_INL
#else
#define PLAYOUT_MODELLED_GAMES_INL
#endif

#include <array>

#include "sim/sevens/lookahead/sampled_games-inl.hpp"
#include "sim/sevens/vector/ranks-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace playout::sevens::HWY_NAMESPACE {

/// Lays, of the playable cards, the first with the highest rank, and returns that rank.
template <class RankOf>
HWY_INLINE Bytes lay_highest(const LaneBytes& hand, LaneBytes& open, const RankOf& ranks) {
  LaneBytes cards;
  LaneBytes best_so_far;
  Bytes best = hn::Zero(kBytes);
  HWY_UNROLL(8)
  for (int lane = 0; lane < kLanes; ++lane) {
    cards[lane] = hand[lane] & open[lane];
    best = hn::Max(best, ranks.rank_of(lane, hand[lane], cards[lane]));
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

/// The seats are numbered as for a RolloutTable.
class ModelledGames {
 public:
  HWY_NOINLINE explicit ModelledGames(const Rollouts::Modelled& start)
      : rules_(start.view.rules), view_(start.view), player_(rules_.players - 1) {
    for (int seat = 0; seat <= player_; ++seat) {
      const int own = (view_.seat + 1 + seat) % rules_.players;
      // A seat that is out must not look like the winner.
      first_standings_.cards_left[seat] = every_game(view_.is_out(own) ? 1 : view_.hand_sizes[own]);
      first_standings_.passes[seat] = every_game(view_.passes[own]);
      if (seat < player_) ranks_[seat].assign(start.fast_model[seat].get(), rules_);
    }
    for (int lane = 0; lane < kLanes; ++lane)
      hands_[player_][lane] = every_game(lane_byte(view_.hand, lane));
    first_lanes_.set(rules_, view_.table);
  }

  HWY_NOINLINE void deal(const LikelyDeal* deals, RolloutTable::Luck luck) {
    first_luck_ = luck;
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
      is_uniform_[other] = hn::Load(kBytes, bytes[kLanes].data());
      if (!ranks_[other].is_uniform()) ranks_[other].rank_sevens(hands_[other], sevens_[other]);
    }
  }

  /// Makes the move and plays on. Gives the player's score in each game: see Candidate.
  HWY_NOINLINE Bytes score_with(const Plan& plan, bool passes) {
    const Bytes top = every_game(top_score(rules_));
    if (plan.cards_left == 0) return top;
    std::array<Turns, 1> table = {Turns{*this, plan, first_lanes_, first_luck_}};
    std::array<Standings, 1> standings = {first_standings_};
    Lanes& lanes = table[0].lanes;
    LaneBytes cards;
    for (int lane = 0; lane < kLanes; ++lane) cards[lane] = every_game(plan.move[lane]);
    lay(cards, lanes.open);
    table[0].reached = lanes.open;
    Bytes& own_passes = standings[0].passes[player_];
    Bytes& cards_left = standings[0].cards_left[player_];
    own_passes = own_passes + every_game(passes ? 1 : 0);
    cards_left = every_game(plan.cards_left);
    // A forced pass may put the player out. It is then the only move, and the game is lost.
    if (passes && rules_.puts_out(view_.passes[view_.seat] + 1)) {
      return hn::SaturatedSub(top, every_game(std::min(rules_.cost_of(view_.hand), 255)));
    }
    if (!rules_.has_pass_limit()) {
      play_out(rules_.players, 0, table, standings);
    } else {
      lanes.lay_down(cards, hn::Zero(kBytes));
      play_out_with_limit(rules_, 0, table, standings);
    }
    if (rules_.objective != Objective::kPipsLeft) return hn::SaturatedSub(top, cards_left);
    const Bytes pips = hn::SaturatedAdd(pips_in(hands_[player_], table[0].reached, 0),
                                        pips_in(hands_[player_], table[0].reached, 2));
    return top - hn::IfThenZeroElse(cards_left == hn::Zero(kBytes), pips);
  }

 private:
  /// An opponent's ranks in one turn: its model's, or a random order of the lanes.
  struct MixedRanks {
    HWY_INLINE Bytes rank_of(int lane, Bytes hand, Bytes card) const {
      const Bytes by_chance = hn::IfThenZeroElse(
          card == hn::Zero(kBytes), hn::Load(kBytes, &orders.priorities[lane][column]));
      if (model.is_uniform()) return by_chance;
      return hn::IfVecThenElse(is_uniform, by_chance,
                               model.rank_of_first(lane, from_card_on(hand, card), sevens));
    }

    Bytes is_uniform;
    const VectorRanking& model;
    const SevenRanks& sevens;
    const LaneOrders& orders;
    int column;
  };

  struct Turns {
    PLAYOUT_INLINE_IF_NATIVE Bytes move(int seat) {
      if (seat == games.player_) return RolloutTable::move_by_plan(plan, lanes.open);
      return lay_highest(games.hands_[seat], lanes.open,
                         MixedRanks{games.is_uniform_[seat], games.ranks_[seat],
                                    games.sevens_[seat], luck.next(), luck.column});
    }
    HWY_INLINE void end_turn(int seat, Bytes is_counted) {
      if (seat == games.player_) keep_where(is_counted, lanes.open, reached);
    }
    HWY_INLINE void lay_down(int seat, Bytes is_out) { lanes.lay_down(games.hands_[seat], is_out); }

    const ModelledGames& games;
    const Plan& plan;
    Lanes lanes;
    RolloutTable::Luck luck;
    LaneBytes reached;
  };

  BatchHands hands_;
  SeatBytes is_uniform_;
  std::array<VectorRanking, kMostPlayers - 1> ranks_;
  std::array<SevenRanks, kMostPlayers - 1> sevens_;
  Lanes first_lanes_;
  Standings first_standings_;
  RolloutTable::Luck first_luck_{};
  Rules rules_;
  const View& view_;
  int player_;
};

}  // namespace playout::sevens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
