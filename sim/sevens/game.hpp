#pragma once

#include "sim/sevens/deal.hpp"
#include "sim/sevens/rules.hpp"

namespace playout::sevens {

/// One game, from the deal to the win, with every card known. Moves must be legal.
class Game {
 public:
  PLAYOUT_ANYWHERE Game(Rules rules, const Hands& hands)
      : rules_(rules), hands_(hands), table_(rules.first_table()) {
    for (int seat = 0; seat < rules.players; ++seat) hands_[seat] -= table_;
  }

  PLAYOUT_ANYWHERE Rules rules() const { return rules_; }
  PLAYOUT_ANYWHERE CardSet table() const { return table_; }
  /// The winner has no cards. A player who is out keeps them here, although they are on the table.
  PLAYOUT_ANYWHERE CardSet hand(int seat) const { return hands_[seat]; }
  PLAYOUT_ANYWHERE bool is_out(int seat) const { return rules_.puts_out(passes_[seat]); }
  PLAYOUT_ANYWHERE int cards_held(int seat) const { return is_out(seat) ? 0 : hands_[seat].size(); }
  /// All the turns on which `seat` has passed, forced or not.
  PLAYOUT_ANYWHERE int passes(int seat) const { return passes_[seat]; }

  /// The seat to move, or once the game is over the winner.
  PLAYOUT_ANYWHERE int seat() const { return seat_; }
  PLAYOUT_ANYWHERE bool is_over() const { return hands_[seat_].empty(); }

  PLAYOUT_ANYWHERE CardSet playable() const { return hands_[seat_] & rules_.open_cards(table_); }
  PLAYOUT_ANYWHERE int free_passes_left() const {
    if (!rules_.has_pass_limit()) return rules_.free_passes - free_passes_used_[seat_];
    return is_out(seat_) ? 0 : rules_.pass_limit - passes_[seat_];
  }
  PLAYOUT_ANYWHERE bool may_pass() const {
    return playable().empty() || (free_passes_left() > 0 && !rules_.must_open(table_));
  }

  /// The playable cards, and one more if the seat may choose to pass.
  int choices() const { return playable().empty() ? 0 : playable().size() + (may_pass() ? 1 : 0); }

  PLAYOUT_ANYWHERE void play(Card card) {
    table_ |= card;
    hands_[seat_] -= card;
    if (!is_over()) end_turn();
  }

  PLAYOUT_ANYWHERE void pass() {
    if (!playable().empty()) ++free_passes_used_[seat_];
    const bool was_in = !is_out(seat_);
    if (was_in) ++passes_[seat_];
    if (was_in && is_out(seat_)) {
      go_out();
    } else {
      end_turn();
    }
  }

 private:
  PLAYOUT_ANYWHERE void go_out() {
    table_ |= hands_[seat_];
    end_turn();
    if (++players_out_ + 1 < rules_.players) return;
    while (is_out(seat_)) end_turn();
    hands_[seat_] = {};
  }

  PLAYOUT_ANYWHERE void end_turn() { seat_ = seat_ + 1 == rules_.players ? 0 : seat_ + 1; }

  Rules rules_;
  Hands hands_;
  CardSet table_;
  int seat_ = 0;
  int players_out_ = 0;
  Array<std::uint8_t, kMostPlayers> passes_;
  Array<std::uint8_t, kMostPlayers> free_passes_used_;
};

}  // namespace playout::sevens
