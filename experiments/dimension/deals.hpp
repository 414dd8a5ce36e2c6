// The options that choose deals, which dimension.sweep and dimension.puzzles share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "experiments/config/settings.hpp"
#include "experiments/driver/driver.hpp"
#include "solvers/dimension/sweep.hpp"

namespace playout {

/// The options `cards`, `rules`, `deck`, `without`, `with` and `add`.
std::vector<Option> scope_options();
dimension::Scope read_scope(const Settings& settings);

struct ScoreFilter {
  int min_score = 0;
  int max_score = dimension::kMostSpheres;
  std::optional<bool> flag;

  bool passes_all() const {
    return !flag && min_score == 0 && max_score == dimension::kMostSpheres;
  }
  bool passes(dimension::Grade grade) const {
    const dimension::Score score = dimension::score_of(grade);
    return score.points >= min_score && score.points <= max_score &&
           score.flag == flag.value_or(score.flag);
  }
};

/// The options `min_score`, `max_score` and `flag`. Their help starts with `verb`.
std::vector<Option> filter_options(const std::string& verb);
ScoreFilter read_filter(const Settings& settings);

std::uint64_t count_passing(const dimension::Sweep& sweep, const ScoreFilter& filter,
                            Driver& driver);

}  // namespace playout
