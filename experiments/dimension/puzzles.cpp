// dimension.puzzles: deals drawn at random, each with its answer and a grade.
//
// Each deal's *ticket* is a 64-bit hash of the seed and its cards, and deals are drawn in the order
// of their tickets. So no deal is drawn twice, a filter for a rare score takes no longer than one
// for a common score, and asking for more puzzles only adds to the end of the list.
#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/dimension/deals.hpp"
#include "experiments/dimension/explanation.hpp"
#include "experiments/dimension/options.hpp"
#include "experiments/dimension/studies.hpp"
#include "experiments/run/packed_rows.hpp"
#include "sim/stream.hpp"
#include "solvers/dimension/count.hpp"

namespace playout {
namespace {

using dimension::CardSet;
using dimension::Deal;
using dimension::Scope;
using dimension::Sweep;

constexpr std::uint64_t kMostPuzzles = 100'000;
/// A deck may have no puzzle of the difficulty asked for, so the number of draws is limited.
constexpr std::uint64_t kDrawsPerPuzzle = 100;
constexpr std::uint64_t kLeastDraws = 2000;

/// A third of random deals are easy, a third medium and a third hard; see docs/dimension.md.
std::string_view difficulty_of(std::uint64_t best_boards) {
  constexpr std::uint64_t kLeastForMedium = 1'000;
  constexpr std::uint64_t kLeastForEasy = 12'000;
  if (best_boards >= kLeastForEasy) return "easy";
  return best_boards >= kLeastForMedium ? "medium" : "hard";
}

struct Draw {
  ScoreFilter filter;
  std::uint64_t seed;
  std::uint64_t puzzles;
  /// Empty if any difficulty is wanted.
  std::string difficulty;

  std::uint64_t ticket(CardSet deal) const { return game_key(seed, deal.bits()); }
  std::uint64_t most_deals() const {
    return difficulty.empty() ? puzzles : std::max(kLeastDraws, kDrawsPerPuzzle * puzzles);
  }
};

/// The deals that pass the filter and have a ticket of at most `last`, in no useful order.
std::vector<CardSet> deals_up_to(std::uint64_t last, const Sweep& sweep, const Draw& draw,
                                 Driver& driver) {
  const auto pick = [&](Chunk& chunk) {
    sweep.evaluate(chunk.begin, chunk.end, [&](const dimension::DealRun& run) {
      for (std::size_t i = 0; i < run.size(); ++i) {
        if (draw.ticket(run.deal(i)) > last || !draw.filter.passes(run.grades[i])) continue;
        chunk.records.push_back(run.deal(i).bits());
      }
    });
  };
  std::vector<CardSet> deals;
  driver.run({.items = sweep.size(),
              .unit = "deals",
              .grain = 4096,
              .make_worker = [&]() -> Worker { return pick; },
              .consume =
                  [&](std::span<const std::uint64_t> records) {
                    for (const std::uint64_t bits : records) deals.emplace_back(bits);
                    return true;
                  }});
  return deals;
}

std::vector<CardSet> first_deals(const Sweep& sweep, std::uint64_t passing, const Draw& draw,
                                 Driver& driver) {
  const std::uint64_t wanted = std::min(passing, draw.most_deals());
  std::vector<CardSet> deals;
  // A second round is needed about once in a million draws.
  for (std::uint64_t expected = wanted + wanted / 4 + 50; deals.size() < wanted; expected *= 2) {
    const std::uint64_t last = expected < passing ? UINT64_MAX / passing * expected : UINT64_MAX;
    deals = deals_up_to(last, sweep, draw, driver);
  }
  std::ranges::sort(deals, {}, [&](CardSet deal) { return draw.ticket(deal); });
  deals.resize(wanted);
  return deals;
}

/// Returns the number of puzzles written.
std::uint64_t write_puzzles(const std::vector<CardSet>& deals, const Scope& scope, const Draw& draw,
                            Driver& driver, Results& results) {
  std::vector<Column> columns = solution_columns();
  columns.insert(columns.end(),
                 {"best_boards", option_column("difficulty"), {"in_words", Look::kHidden}});
  Table& table = results.table("puzzles", columns);

  const auto grade = [&](Chunk& chunk) {
    for (const CardSet cards : std::span(deals).subspan(chunk.begin, chunk.size())) {
      const Deal deal = scope.deal(cards);
      const dimension::Solution best = solve(deal, scope.rules);
      const std::uint64_t boards = count_best_boards(deal, best.score, scope.rules);
      if (!draw.difficulty.empty() && difficulty_of(boards) != draw.difficulty) continue;
      const auto ask = [&](dimension::Card card) {
        return in_words(card, scope.rules, partner_is_dealt(card, deal));
      };
      Row row = solution_row(deal, best);
      row.insert(row.end(), {boards, difficulty_of(boards), join(list_of(deal, ask), "; ")});
      for (const Cell& cell : row) pack_cell(cell, chunk.records);
    }
  };
  std::uint64_t written = 0;
  const auto write = [&](std::span<const std::uint64_t> records) {
    for (Row row(columns.size()); !records.empty() && written < draw.puzzles; ++written) {
      unpack_row(records, row);
      table.add(row);
    }
    return written < draw.puzzles;
  };
  driver.run({.items = deals.size(),
              .unit = "deals",
              .make_worker = [&]() -> Worker { return grade; },
              .consume = write});
  return written;
}

Job prepare_puzzles(const Settings& settings, Environment& /*environment*/) {
  const Scope scope = read_scope(settings);
  const Draw draw{read_filter(settings), settings.count("seed"), settings.count("puzzles"),
                  settings.text_or_empty("difficulty")};
  const auto run = [=](Driver& driver, Results& results) {
    const Sweep sweep(scope);
    const std::uint64_t passing = count_passing(sweep, draw.filter, driver);
    const std::vector<CardSet> deals = first_deals(sweep, passing, draw, driver);
    const std::uint64_t written = write_puzzles(deals, scope, draw, driver, results);
    results.finding(
        fmt::format("Puzzles: {}, drawn from {}.", with_commas(written), counted(passing, "deal")));
    if (written == draw.puzzles) return;
    results.finding(fmt::format(
        "That is fewer than the {} asked for: {}.", with_commas(draw.puzzles),
        deals.size() == passing ? "no other deal fits the options"
                                : fmt::format("no others of the first {} drawn were {}",
                                              with_commas(deals.size()), draw.difficulty)));
  };
  return {counted(draw.puzzles, "puzzle"), run};
}

}  // namespace

StudyKind dimension_puzzles() {
  std::vector<Option> options = {
      {"puzzles", "how many puzzles to draw", count_type(1, kMostPuzzles), "12", Effect::kRows},
      {"difficulty", "draw only puzzles of this difficulty; a harder puzzle has fewer best boards",
       choice_type({"easy", "medium", "hard"}), kNoDefault, Effect::kRows}};
  append_all(options, scope_options());
  append_all(options, filter_options("draw"));
  options.push_back(seed_option());
  return {.name = "dimension.puzzles",
          .summary = "Make random deals to print and solve, graded by difficulty",
          .example = "playout dimension puzzles --puzzles 12 --difficulty hard --out sheet",
          .options = options,
          .tables = {"puzzles"},
          .prepare = prepare_puzzles,
          .figure_data = tray_json()};
}

}  // namespace playout
