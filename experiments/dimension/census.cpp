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
#include "solvers/dimension/notation.hpp"

namespace playout {
namespace {

using dimension::CardSet;
using dimension::Census;
using dimension::DealRun;
using dimension::Effects;
using dimension::kDeck;
using dimension::Scope;
using dimension::Sweep;

constexpr std::size_t kHardestShown = 5;

double ratio(std::uint64_t part, std::uint64_t whole) {
  return static_cast<double>(part) / static_cast<double>(whole);
}

void offer_hardest(const DealRun& run, Tally& tally) {
  const auto may_be_kept = [&](dimension::Grade grade) {
    return tally.wants(dimension::least_hardness_key(dimension::score_of(grade).points));
  };
  if (!may_be_kept(std::ranges::min(run.grades))) return;
  for (std::size_t i = 0; i < run.size(); ++i) {
    if (!may_be_kept(run.grades[i])) continue;
    tally.offer(hardness_key(run.deal(i), dimension::score_of(run.grades[i]).points));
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
  for (const int card : scope.deck) {
    const bool is_required = scope.required.has(card);
    const std::uint64_t deals = scope.deals_holding(is_required ? 0 : 1);
    if (deals == 0) continue;
    table.add({to_string(kDeck[card]), ratio(census.points(card), deals),
               ratio(census.flags(card), deals), is_required ? Cell() : Cell(effects.of_card[card]),
               name(kDeck[card].kind), deals});
  }
}

void write_pairs(const Census& census, const Effects& effects, const Scope& scope,
                 Results& results) {
  Table& table = results.table("pairs", {"card", "other", "mean_score", "effect", "deals"}, 0);
  const std::uint64_t deals = scope.deals_holding(2);
  if (deals == 0) return;
  const CardSet free = scope.deck - scope.required;
  for (const int card : free) {
    for (const int other : free - CardSet::before(card + 1)) {
      table.add({to_string(kDeck[card]), to_string(kDeck[other]),
                 ratio(census.points(card, other), deals), effects.of_pair[card][other], deals});
    }
  }
}

void write_fit(const Effects& effects, Results& results) {
  const auto cell = [](std::optional<double> number) { return number ? Cell(*number) : Cell(); };
  Table& table = results.table("fit", {"model", "mean_score", "r_squared"}, 0);
  table.add({"cards", effects.mean, cell(effects.r_squared_of_cards)});
  table.add({"cards+pairs", effects.mean, cell(effects.r_squared_with_pairs)});
}

void write_hardest(const Tally& tally, const Scope& scope, Results& results) {
  Table& table = results.table("hardest", solution_columns(), kHardestShown);
  for (const std::uint64_t key : tally.least) {
    const dimension::Deal deal = dimension::deal_of_key(key).deal();
    table.add(solution_row(deal, solve(deal, scope.rules)));
  }
}

void write_conflicts(const Sweep& sweep, int most_cards, Results& results) {
  Table& table = results.table("conflicts", {"constraints", "size"}, 0);
  if (!table.is_kept()) return;
  for (const CardSet cards : conflicts_in(sweep, std::min(most_cards, sweep.scope().cards))) {
    table.add({to_string(cards.deal()), cards.size()});
  }
}

void describe(const Census& census, const Effects& effects, const Scope& scope, Results& results) {
  results.finding(fmt::format("Deals: {}. The best score averages {:.3f}, and {} allow the flag.",
                              with_commas(scope.deals()), effects.mean,
                              percent(ratio(census.flags(), scope.deals()))));
  if (!effects.r_squared_of_cards) return;
  const double lowest = std::ranges::min(effects.of_card);
  if (lowest == 0) return;
  std::vector<std::string> costliest;
  for (const int card : scope.deck) {
    if (effects.of_card[card] == lowest) costliest.push_back(to_string(kDeck[card]));
  }
  results.finding(fmt::format("The hardest cards, at {:.3f} points against the average card: {}.",
                              lowest, join(costliest, " ")));
  results.finding(fmt::format("Cards alone explain {} of the variance, and with their pairs {}.",
                              percent(*effects.r_squared_of_cards),
                              percent(effects.r_squared_with_pairs.value_or(0))));
}

}  // namespace

void take_census(const Sweep& sweep, const CensusOptions& options, Driver& driver,
                 Results& results) {
  const auto count = [&](Chunk& chunk) {
    sweep.evaluate(chunk.begin, chunk.end, [&](const DealRun& run) {
      Census::add(run, chunk.tally.counts);
      offer_hardest(run, chunk.tally);
    });
  };
  const Milestones milestones = driver.run({
      .items = sweep.size(),
      .unit = "deals",
      .grain = 4096,
      .empty = {.counts = std::vector<std::uint64_t>(Census::kSums),
                .least_kept = options.hardest_deals},
      .make_worker = [&]() -> Worker { return count; },
  });
  const Tally& tally = milestones.back().tally;
  const Census census(tally.counts);
  const Scope& scope = sweep.scope();
  const Effects effects = fit_effects(census, scope);
  write_distribution(census, scope, results);
  write_cards(census, effects, scope, results);
  write_hardest(tally, scope, results);
  write_pairs(census, effects, scope, results);
  write_fit(effects, results);
  write_conflicts(sweep, options.most_conflict_cards, results);
  describe(census, effects, scope, results);
}

}  // namespace playout
