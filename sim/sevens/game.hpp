#pragma once

#include "sim/sevens/deal.hpp"
#include "sim/sevens/rules.hpp"

namespace playout::sevens {

/// One game, from the deal to the win, with every card known. Moves must be legal.
class Game {
 public:
  PLAYOUT_ANYWHERE Game(Rules rules, const Hands& hands) : rules_(rules), hands_(hands) {}

  PLAYOUT_ANYWHERE Rules rules() const { return rules_; }
  PLAYOUT_ANYWHERE CardSet table() const { return table_; }
  PLAYOUT_ANYWHERE CardSet hand(int seat) const { return hands_[seat]; }
  /// All the turns on which `seat` has passed, forced or not.
  PLAYOUT_ANYWHERE int passes(int seat) const { return passes_[seat]; }

  /// The seat to move, or once the game is over the winner.
  PLAYOUT_ANYWHERE int seat() const { return seat_; }
  PLAYOUT_ANYWHERE bool is_over() const { return hands_[seat_].empty(); }

  PLAYOUT_ANYWHERE CardSet playable() const { return hands_[seat_] & rules_.open_cards(table_); }
  PLAYOUT_ANYWHERE int free_passes_left() const {
    return rules_.free_passes - free_passes_used_[seat_];
  }
  PLAYOUT_ANYWHERE bool may_pass() const {
    return playable().empty() || (free_passes_left() > 0 && !rules_.must_open(table_));
  }

  PLAYOUT_ANYWHERE void play(Card card) {
    table_ |= card;
    hands_[seat_] -= card;
    if (!is_over()) end_turn();
  }

  PLAYOUT_ANYWHERE void pass() {
    if (!playable().empty()) ++free_passes_used_[seat_];
    ++passes_[seat_];
    end_turn();
  }

 private:
  PLAYOUT_ANYWHERE void end_turn() { seat_ = seat_ + 1 == rules_.players ? 0 : seat_ + 1; }

  Rules rules_;
  Hands hands_;
  CardSet table_;
  int seat_ = 0;
  Array<std::uint8_t, kMostPlayers> passes_;
  Array<std::uint8_t, kMostPlayers> free_passes_used_;
};

}  // namespace playout::sevens
