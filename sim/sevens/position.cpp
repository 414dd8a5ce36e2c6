#include "sim/sevens/position.hpp"

namespace playout::sevens {
namespace {

/// Follows one seat's passes, to find the cards that were open at more of them than can be free.
class PassEvidence {
 public:
  void add(CardSet open, int free_passes) {
    open_at_pass_[oldest_] = open;
    oldest_ = oldest_ == free_passes ? 0 : oldest_ + 1;
    // A card stays open until it is laid, so one that is open at two passes was at all between.
    lacks_ |= open & open_at_pass_[oldest_];
  }

  CardSet lacks() const { return lacks_; }

 private:
  /// A ring of the latest passes, one more than are free.
  Array<CardSet, kMostFreePasses + 1> open_at_pass_;
  int oldest_ = 0;
  CardSet lacks_;
};

/// Hashed from the turn's number, not drawn, so it is the same whichever earlier turns were asked.
std::uint64_t luck_of_turn(std::uint64_t key, std::size_t turn) {
  return SplitMix64::word(SplitMix64::word(key, 2 * kPositionPurpose + 1), turn + 1);
}

}  // namespace

Position position_of(const Game& game, std::span<const Move> history, std::uint64_t key) {
  const Rules rules = game.rules();
  Array<PassEvidence, kMostPlayers> evidence;
  CardSet table;
  int mover = 0;
  for (const Move move : history) {
    if (move) {
      table |= *move;
    } else {
      evidence[mover].add(rules.open_cards(table), rules.free_passes);
    }
    mover = mover + 1 == rules.players ? 0 : mover + 1;
  }

  Position position{.rules = rules,
                    .seat = game.seat(),
                    .hand = game.hand(game.seat()),
                    .table = game.table(),
                    .playable = game.playable(),
                    .may_pass = game.may_pass(),
                    .free_passes_left = game.free_passes_left(),
                    .luck = luck_of_turn(key, history.size())};
  for (int seat = 0; seat < rules.players; ++seat) {
    position.hand_sizes[seat] = game.hand(seat).size();
    position.passes[seat] = game.passes(seat);
    position.lacks[seat] = evidence[seat].lacks();
  }
  return position;
}

}  // namespace playout::sevens
