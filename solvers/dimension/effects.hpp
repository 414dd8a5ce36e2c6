// What makes a round hard: the least-squares fit, over all deals of a sweep, of
//
//     best score = mean + the effects of the deal's cards + the effects of its pairs of cards.
//
// Every deal has the same number of cards, so the fit only compares effects with each other. The
// card effects are made to sum to zero, and so are the pair effects of each card.
#pragma once

#include <array>
#include <optional>

#include "solvers/dimension/census.hpp"

namespace playout::dimension {

/// The arrays are indexed by card number. A card that is in no deal, or in all, has no effect.
struct Effects {
  double mean = 0;
  std::array<double, CardSet::kCapacity> of_card{};
  std::array<std::array<double, CardSet::kCapacity>, CardSet::kCapacity> of_pair{};
  /// The share of the variance explained; none if all deals score the same.
  std::optional<double> r_squared_of_cards;
  std::optional<double> r_squared_with_pairs;
};

/// `census` must cover every deal of `scope`, which must have at least one deal.
Effects fit_effects(const Census& census, const Scope& scope);

}  // namespace playout::dimension
