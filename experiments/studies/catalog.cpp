#include <algorithm>

#include "experiments/studies/study.hpp"

namespace playout {

namespace {

StudyKind with_shared_options(StudyKind kind) {
  if (std::ranges::count(kind.options, "seed", &Option::name) == 0) {
    Option seed = seed_option();
    seed.help = "changes nothing, since this study is exact";
    seed.effect = Effect::kSpeed;
    kind.options.push_back(seed);
  }
  kind.options.push_back({.name = "threads",
                          .help = "threads to use (default: the cores that it may use)",
                          .type = count_type(1, kMostThreads),
                          .effect = Effect::kSpeed});
  return kind;
}

}  // namespace

const std::vector<StudyKind>& catalog() {
  static const std::vector<StudyKind> kinds = [] {
    std::vector<StudyKind> all;
    for (const auto make : {
             sevens_simulate,
             sevens_contest,
             sevens_replay,
             sevens_exact,
             sevens_train,
             sevens_tournament,
             sevens_advise,
             sevens_strategies,
             dimension_solve,
             dimension_sweep,
             dimension_cards,
             science_score,
             science_table,
             permutations_benchmark,
         }) {
      all.push_back(with_shared_options(make()));
    }
    return all;
  }();
  return kinds;
}

Option seed_option() {
  return {.name = "seed",
          .help = "fixes every random draw",
          .type = count_type(0, UINT64_MAX),
          .fallback = "1"};
}

Option confidence_option() {
  return {.name = "confidence",
          .help = "level of the intervals",
          .type = number_type(0, 1),
          .fallback = "0.95"};
}

}  // namespace playout
