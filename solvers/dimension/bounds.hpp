// The approximate scorer: how well a mix can do at best, judged from its counts alone.
#pragma once

#include <vector>

#include "solvers/dimension/score.hpp"

namespace playout::dimension {

class Bounds {
 public:
  /// Starts with the conflicts that the rules prove outright.
  Bounds(const Deal& deal, Rules rules);

  CardSet placement_cards() const { return placement_cards_; }

  /// Exact.
  int count_misses(Mix mix) const;

  /// Never more than the placement cards that any board of the mix misses.
  int placement_misses(Mix mix) const;

  /// Records a proof that every board of `mix` misses at least `misses` of these placement cards.
  /// It holds too for each mix with as many spheres, and as many of each colour that they name.
  void add_conflict(CardSet cards, int misses, Mix mix);

 private:
  struct CountCard {
    Card card;
    bool partner_is_dealt;
  };
  /// One of the cards is missed whenever both colours are used; for a single card, when its
  /// colour is used just once.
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
    int named_digits;  ///< A mask over a mix's code.
    int named_counts;
  };

  std::vector<CountCard> count_cards_;
  CardSet placement_cards_;
  std::vector<Clash> clashes_;
  std::vector<Conflict> conflicts_;
};

}  // namespace playout::dimension
