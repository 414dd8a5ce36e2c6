#include "solvers/dimension/arrange.hpp"

#include <array>
#include <vector>

#include "solvers/dimension/score.hpp"
#include "solvers/include/playout/permutations.hpp"

namespace playout::dimension {
namespace {

/// A board whose first places are decided.
struct Prefix {
  Board board;
  Mix unplaced;
  /// The places that are still open to each colour's unplaced spheres.
  Board room;
  /// The cards that are missed however the board is finished, and their number.
  CardSet lost;
  int misses = 0;
};

bool fits(const Prefix& prefix, Colour colour, Places allowed) {
  return lies_within(prefix.board[colour], allowed) &&
         size_of(prefix.room[colour] & allowed) >= prefix.unplaced[colour];
}

/// Returns false only if no way to finish the board meets the card. For a finished board the answer
/// is exact. The mix must have the card's colours.
bool may_meet(const Prefix& prefix, Card card, Places shape, Rules rules) {
  const auto may_touch = [&](Colour colour) {
    return touching(prefix.board[colour] | prefix.room[colour]);
  };
  switch (card.kind) {
    case Kind::kAdjacent:
      return fits(prefix, card.first, may_touch(card.second)) &&
             fits(prefix, card.second, may_touch(card.first));
    case Kind::kNotAdjacent:
      return fits(prefix, card.first, ~touching(prefix.board[card.second])) &&
             fits(prefix, card.second, ~touching(prefix.board[card.first]));
    default:
      return fits(prefix, card.first, allowed_places(card.kind, shape, rules));
  }
}

/// Only the first board in string order is wanted, so two symmetries shorten the search. Any place
/// of the ring can be moved to place 1, so place 1 must hold the ring's smallest character. Colours
/// that no card names can be exchanged, so they must appear in order.
class Walk {
 public:
  Walk(Mix mix, CardSet cards, int most_misses, Rules rules)
      : mix_(mix), most_misses_(most_misses), rules_(rules) {
    for (const int index : cards) {
      const Card card = kDeck[index];
      if (mix[card.first] == 0 || mix[card.second] == 0) continue;
      cards_ |= CardSet::only(index);
      is_named_[card.first] = is_named_[card.second] = true;
    }
    for (const Colour colour : kColours) spheres_.insert(spheres_.end(), mix[colour], colour);
  }

  CardSet blocking_cards() const { return blocking_cards_; }

  std::optional<Board> first_board(Places shape) {
    shape_ = shape;
    can_turn_ = !has_place(shape, kOppositePlace);
    if (can_turn_ && has_place(shape, 1) && !lies_within(kRing, shape)) return std::nullopt;

    std::array<int, kMostSpheres> place_of{};
    for (int place = 0, sphere = 0; place < kPlaceCount; ++place) {
      if (has_place(shape, place)) place_of[sphere++] = place;
    }
    std::array<Prefix, kMostSpheres + 1> prefixes{Prefix{.unplaced = mix_}};
    for (const Colour colour : kColours) prefixes[0].room[colour] = mix_[colour] > 0 ? shape : 0;
    if (!may_succeed(prefixes[0])) return std::nullopt;

    const Permutations<Colour> orders(spheres_);
    std::size_t depth = 0;
    for (auto order = orders.begin(); order != orders.end(); depth = order.skip_prefix(depth + 1)) {
      for (; depth < spheres_.size(); ++depth) {
        Prefix& next = prefixes[depth + 1] = prefixes[depth];
        if (!put(next, (*order)[depth], place_of[depth]) || !may_succeed(next)) break;
      }
      if (depth == spheres_.size()) return prefixes[depth].board;
    }
    return std::nullopt;
  }

 private:
  /// Returns false if a symmetry shows that the first board does not start this way.
  bool put(Prefix& prefix, Colour colour, int place) const {
    if (!has_place(prefix.room[colour], place)) return false;
    prefix.board[colour] |= places(place);
    if (--prefix.unplaced.counts[colour] == 0) prefix.room[colour] = 0;
    for (const Colour other : kColours) {
      prefix.room[other] &= ~places(place);
      if (other < colour && prefix.unplaced[other] > 0) {
        if (!is_named_[colour] && !is_named_[other]) return false;
        if (place == 1 && can_turn_) prefix.room[other] &= ~kRing;
        if (size_of(prefix.room[other]) < prefix.unplaced[other]) return false;
      }
    }
    return true;
  }

  bool may_succeed(Prefix& prefix) {
    for (const int index : cards_ - prefix.lost) {
      if (may_meet(prefix, kDeck[index], shape_, rules_)) continue;
      prefix.lost |= CardSet::only(index);
      if (++prefix.misses > most_misses_) {
        blocking_cards_ |= prefix.lost;
        return false;
      }
    }
    return true;
  }

  Mix mix_;
  int most_misses_;
  Rules rules_;
  CardSet cards_;  ///< Without those that are met because a colour is absent.
  std::array<bool, kColours.size()> is_named_{};
  std::vector<Colour> spheres_;
  Places shape_ = 0;
  bool can_turn_ = false;
  CardSet blocking_cards_;
};

}  // namespace

Arrangement arrange(Mix mix, CardSet placement_cards, int most_misses, Rules rules) {
  Walk walk(mix, placement_cards, most_misses, rules);
  std::optional<Board> first;
  for (const Places shape : shapes(mix.spheres(), rules)) {
    const std::optional<Board> board = walk.first_board(shape);
    if (board && (!first || board->precedes(*first))) first = board;
  }
  return {.board = first, .blocking_cards = walk.blocking_cards()};
}

}  // namespace playout::dimension
