// The two things that dimension.sweep can do with its deals: add them up, or list them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "base/log.hpp"
#include "experiments/dimension/deals.hpp"
#include "experiments/driver/driver.hpp"
#include "experiments/run/results.hpp"
#include "solvers/dimension/sweep.hpp"

namespace playout {

struct CensusOptions {
  std::size_t hardest_deals;
  int most_conflict_cards;
};

Tally empty_census(std::size_t hardest_deals);
/// Adds the sweep's deals from `begin` up to `end` to a tally made by `empty_census`.
void count_deals(const dimension::Sweep& sweep, std::uint64_t begin, std::uint64_t end,
                 Tally& tally);

void take_census(const dimension::Sweep& sweep, const CensusOptions& options, Driver& driver,
                 Results& results);

struct ListOptions {
  ScoreFilter filter;
  std::optional<std::uint64_t> limit;
  bool with_boards = false;
};

void list_deals(const dimension::Sweep& sweep, const ListOptions& options, const Log& log,
                Driver& driver, Results& results);

}  // namespace playout
