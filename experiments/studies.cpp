#include "experiments/studies.hpp"

#include "experiments/dimension/studies.hpp"
#include "experiments/game/studies.hpp"
#include "experiments/older_formats/checkpoints.hpp"
#include "experiments/permutations/studies.hpp"
#include "experiments/science/studies.hpp"
#include "experiments/sevens/gpu_game.hpp"
#include "experiments/sevens/studies.hpp"

namespace playout {

Catalog built_in_catalog() {
  Catalog catalog;
  catalog.converter = older_checkpoints();
  add_comparisons(sevens_kind_with_gpu(), catalog);
  for (const auto make : {sevens_contest, sevens_replay, sevens_review, sevens_exact, sevens_train,
                          sevens_advise, sevens_strategies}) {
    catalog.add(make());
  }
  add_comparisons(user_game_kind(), catalog);
  for (const auto make :
       {game_replay, game_check, dimension_solve, dimension_sweep, dimension_puzzles,
        dimension_cards, science_score, science_table, permutations_benchmark}) {
    catalog.add(make());
  }
  return catalog;
}

}  // namespace playout
