// Upper bounds on the score of a mix, found without arranging its spheres.
#pragma once

#include <vector>

#include "solvers/dimension/score.hpp"

namespace playout::dimension {

class Bounds {
 public:
  /// Starts with the conflicts that follow directly from the rules.
  Bounds(const Deal& deal, Rules rules);

  CardSet placement_cards() const { return placement_cards_; }

  /// The exact number of count cards that the mix misses.
  int count_misses(Mix mix) const;

  /// Every board of the mix misses at least this many placement cards.
  int placement_misses(Mix mix) const;

  /// Records a proof that every board of `mix` misses at least `misses` of these placement cards.
  /// It also applies to each mix with the same number of spheres and the same counts of the
  /// colours that the cards name.
  void add_conflict(CardSet cards, int misses, Mix mix);

 private:
  struct CountCard {
    Card card;
    bool partner_is_dealt;
  };
  /// Two cards, of which one is missed whenever both colours are used. With `needs_lone_sphere` it
  /// is one card such as `G|G`, which is missed when its colour is used exactly once.
  struct Clash {
    CardSet cards;
    Colour first;
    Colour second;
    bool needs_lone_sphere;
  };
  struct Conflict {
    CardSet cards;
    int misses;
    int spheres;
    int named_digits;  ///< The digits of a mix's code for the colours that `cards` name.
    int named_counts;
  };

  std::vector<CountCard> count_cards_;
  CardSet placement_cards_;
  std::vector<Clash> clashes_;
  std::vector<Conflict> conflicts_;
};

}  // namespace playout::dimension
