#include "experiments/studies.hpp"

#include "experiments/dimension/studies.hpp"
#include "experiments/permutations/studies.hpp"
#include "experiments/science/studies.hpp"
#include "experiments/sevens/studies.hpp"

namespace playout {

Catalog built_in_catalog() {
  Catalog catalog;
  for (const auto make : {sevens_simulate, sevens_contest, sevens_replay, sevens_review,
                          sevens_exact, sevens_train, sevens_tune, sevens_tournament, sevens_advise,
                          sevens_strategies, dimension_solve, dimension_sweep, dimension_puzzles,
                          dimension_cards, science_score, science_table, permutations_benchmark}) {
    catalog.add(make());
  }
  return catalog;
}

}  // namespace playout
