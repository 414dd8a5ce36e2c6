#include <algorithm>

#include "experiments/studies/study.hpp"

namespace playout {

// Each is defined in the file of its name.
StudyKind sevens_simulate();
StudyKind sevens_contest();
StudyKind sevens_replay();
StudyKind sevens_exact();
StudyKind sevens_train();
StudyKind sevens_tournament();
StudyKind sevens_advise();
StudyKind sevens_strategies();
StudyKind dimension_solve();
StudyKind dimension_sweep();
StudyKind dimension_cards();
StudyKind science_score();
StudyKind science_table();

namespace {

constexpr int kMostThreads = 1024;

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
  static const std::vector<StudyKind> kinds = {
      with_shared_options(sevens_simulate()), with_shared_options(sevens_contest()),
      with_shared_options(sevens_replay()),   with_shared_options(sevens_exact()),
      with_shared_options(sevens_train()),    with_shared_options(sevens_tournament()),
      with_shared_options(sevens_advise()),   with_shared_options(sevens_strategies()),
      with_shared_options(dimension_solve()), with_shared_options(dimension_sweep()),
      with_shared_options(dimension_cards()), with_shared_options(science_score()),
      with_shared_options(science_table()),
  };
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
