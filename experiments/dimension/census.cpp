#include "experiments/dimension/census.hpp"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/dimension/options.hpp"
#include "experiments/table/text_table.hpp"
#include "solvers/dimension/census.hpp"
#include "solvers/dimension/conflicts.hpp"
#include "solvers/dimension/effects.hpp"
#include "solvers/dimension/hardness.hpp"
#include "solvers/dimension/notation.hpp"
#include "solvers/dimension/recolouring.hpp"

namespace playout {
namespace {

using dimension::CardSet;
using dimension::Census;
using dimension::DealRun;
using dimension::Effects;
using dimension::Scope;
using dimension::Sweep;

constexpr std::size_t kHardestShown = 5;

double ratio(std::uint64_t part, std::uint64_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

void offer_hardest(const DealRun& run, const Scope& scope, Tally& tally) {
  const auto may_be_kept = [&](dimension::Grade grade) {
    return tally.wants(dimension::least_hardness_key(dimension::score_of(grade).points));
  };
  if (!may_be_kept(std::ranges::min(run.grades))) return;
  for (std::size_t i = 0; i < run.size(); ++i) {
    if (!may_be_kept(run.grades[i])) continue;
    CardSet deal = run.deal(i);
    for (int copy = 0; copy < run.copies; ++copy) {
      if (copy > 0) deal = next_in_cycle(deal);
      tally.offer(hardness_key(deal, dimension::score_of(run.grades[i]).points, scope));
    }
  }
}

void write_distribution(const Census& census, const Scope& scope, Results& results) {
  Table& table = results.table("distribution", {option_column("cards", Look::kHidden), "score",
                                                "flag", "deals", as_percent("share")});
  for (dimension::Grade grade = dimension::kGrades; grade-- > 0;) {
    const std::uint64_t deals = census.deals(grade);
    const dimension::Score score = dimension::score_of(grade);
    if (deals > 0)
      table.add({scope.cards, score.points, score.flag, deals, ratio(deals, scope.deals())});
  }
}

void write_cards(const Census& census, const Effects& effects, const Scope& scope,
                 Results& results) {
  Table& table =
      results.table("cards", {"card", "mean_score", "flag_rate", "effect", "kind", "deals"}, 0);
  for (const int card : scope.in_order(scope.deck)) {
    const Census::Sums sums = census.holding(card);
    if (sums.deals == 0) continue;
    table.add({to_string(scope.card(card)), sums.mean(), sums.flag_rate(),
               scope.required.has(card) ? Cell() : Cell(effects.of_card[card]),
               name(scope.card(card).kind), sums.deals});
  }
}

void write_pairs(const Census& census, const Effects& effects, const Scope& scope,
                 Results& results) {
  Table& table = results.table("pairs", {"card", "other", "mean_score", "effect", "deals"}, 0);
  const std::uint64_t deals = scope.deals_holding(2);
  if (deals == 0) return;
  const std::vector<int> free = scope.in_order(scope.deck - scope.required);
  for (std::size_t i = 0; i < free.size(); ++i) {
    const int card = free[i];
    for (const int other : std::span(free).subspan(i + 1)) {
      table.add({to_string(scope.card(card)), to_string(scope.card(other)),
                 ratio(census.points(card, other), deals), effects.of_pair[card][other], deals});
    }
  }
}

void write_fit(const Census& census, const Effects& effects, Results& results) {
  const auto cell = [](std::optional<double> number) { return number ? Cell(*number) : Cell(); };
  Table& table = results.table("fit", {"model", "mean_score", "r_squared", "sd_score"}, 0);
  const double spread = census.all().standard_deviation();
  table.add({"cards", effects.mean, cell(effects.r_squared_of_cards), spread});
  table.add({"cards+pairs", effects.mean, cell(effects.r_squared_with_pairs), spread});
}

/// Has no row for a removal that leaves no deals, such as that of a required card.
void write_removals(const Census& census, const Scope& scope, Results& results) {
  Table& table =
      results.table("removals", {"without", "deals", "mean_score", "sd_score", "flag_rate"}, 0);
  const auto add = [&](std::string_view removed, const Census::Sums& left) {
    if (left.deals == 0) return;
    table.add({removed, left.deals, left.mean(), left.standard_deviation(), left.flag_rate()});
  };
  for (int number = 0; number < dimension::kKinds; ++number) {
    const auto kind = static_cast<dimension::Kind>(number);
    if (!scope.of_kind(kind).empty()) add(name(kind), census.lacking(kind));
  }
  for (const int card : scope.in_order(scope.deck)) {
    add(to_string(scope.card(card)), census.all() - census.holding(card));
  }
}

void write_hardest(const Tally& tally, const Scope& scope, Results& results) {
  Table& table = results.table("hardest", solution_columns(), kHardestShown);
  for (const std::uint64_t key : tally.least) {
    const dimension::Deal deal = scope.deal(deal_of_key(key, scope));
    table.add(solution_row(deal, solve(deal, scope.rules)));
  }
}

void write_conflicts(const Sweep& sweep, int most_cards, Results& results) {
  Table& table = results.table("conflicts", {"constraints", "size"}, 0);
  if (!table.is_kept()) return;
  for (const CardSet cards : conflicts_in(sweep, std::min(most_cards, sweep.scope().cards))) {
    table.add({to_string(sweep.scope().deal(cards)), cards.size()});
  }
}

void describe(const Census& census, const Effects& effects, const Scope& scope, Results& results) {
  results.finding(fmt::format("Deals: {}. The best score averages {:.3f}, and {} allow the flag.",
                              with_commas(scope.deals()), effects.mean,
                              percent(census.all().flag_rate())));
  results.finding(
      fmt::format("Its standard deviation is {:.3f}.", census.all().standard_deviation()));
  if (!effects.r_squared_of_cards) return;
  const double lowest = std::ranges::min(effects.of_card);
  if (lowest == 0) return;
  std::vector<std::string> costliest;
  for (const int card : scope.in_order(scope.deck)) {
    if (effects.of_card[card] == lowest) costliest.push_back(to_string(scope.card(card)));
  }
  results.finding(fmt::format(
      "The hardest cards change the score by {:.3f} points, compared with the average card: {}.",
      lowest, join(costliest, " ")));
  results.finding(fmt::format("Cards alone explain {} of the variance, and with their pairs {}.",
                              percent(*effects.r_squared_of_cards),
                              percent(effects.r_squared_with_pairs.value_or(0))));
}

}  // namespace

Tally empty_census(std::size_t hardest_deals) {
  return {.counts = std::vector<std::uint64_t>(Census::kSums), .least_kept = hardest_deals};
}

void count_deals(const Sweep& sweep, std::uint64_t begin, std::uint64_t end, Tally& tally) {
  dimension::CensusTaker taker(sweep.scope(), tally.counts);
  sweep.evaluate_folded(begin, end, [&](const DealRun& run) {
    taker.add(run);
    offer_hardest(run, sweep.scope(), tally);
  });
  taker.flush();
}

void take_census(const Sweep& sweep, const CensusOptions& options, Driver& driver,
                 Results& results) {
  const Scope& scope = sweep.scope();
  const Worker count = [&](Chunk& chunk) {
    count_deals(sweep, chunk.begin, chunk.end, chunk.tally);
  };
  const Work work{.items = sweep.size(),
                  .unit = "deals",
                  .grain = sweep.grain(),
                  .empty = empty_census(options.hardest_deals),
                  .make_worker = [&] { return Worker(count); }};
  const Tally tally = driver.run(work).back().tally;
  const Census census(tally.counts, scope);
  const Effects effects = fit_effects(census, scope);
  write_distribution(census, scope, results);
  write_cards(census, effects, scope, results);
  write_hardest(tally, scope, results);
  write_pairs(census, effects, scope, results);
  write_fit(census, effects, results);
  write_removals(census, scope, results);
  write_conflicts(sweep, options.most_conflict_cards, results);
  describe(census, effects, scope, results);
}

}  // namespace playout
