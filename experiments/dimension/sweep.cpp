// dimension.sweep: the exact best score of every deal.
#include "base/text.hpp"
#include "experiments/dimension/census.hpp"
#include "experiments/dimension/explanation.hpp"
#include "experiments/dimension/studies.hpp"

namespace playout {
namespace {

using dimension::Scope;

constexpr std::uint64_t kMostHardest = 10'000;
constexpr std::uint64_t kMostConflictCards = 6;

ListOptions read_list_options(const Settings& settings) {
  for (const char* const key : {"min_score", "max_score", "flag", "limit", "boards"}) {
    if (settings.has(key) && !settings.is_on("list"))
      settings.refuse(key, "applies only with --list");
  }
  ListOptions options{.filter = read_filter(settings), .with_boards = settings.is_on("boards")};
  if (settings.has("limit")) options.limit = settings.count("limit");
  return options;
}

Job prepare_sweep(const Settings& settings, Environment& environment) {
  const Scope scope = read_scope(settings);
  const ListOptions list = read_list_options(settings);
  const CensusOptions census{settings.count("hardest"), settings.integer("conflicts")};
  const auto run = [=, &log = environment.log(), is_list = settings.is_on("list")](
                       Driver& driver, Results& results) {
    const dimension::Sweep sweep(scope);
    if (is_list) {
      list_deals(sweep, list, log, driver, results);
    } else {
      take_census(sweep, census, driver, results);
    }
  };
  Job job{with_commas(scope.deals()) + " deals", run};
  if (list.with_boards) job.optional_columns = {"board"};
  return job;
}

std::vector<Option> sweep_options() {
  std::vector<Option> options = scope_options();
  options.push_back({"hardest", "rows in the table of lowest-scoring deals",
                     count_type(0, kMostHardest), "100", Effect::kRows});
  options.push_back({"conflicts", "list the conflicts of up to this many cards",
                     count_type(0, kMostConflictCards), "4", Effect::kRows, kLeavesTallies});
  options.push_back({"list", "list the deals themselves, in place of the summary tables",
                     switch_type(), kNoDefault, Effect::kRows});
  append_all(options, filter_options("list"));
  options.push_back({"limit", "list at most this many deals", count_type(1, UINT64_MAX), kNoDefault,
                     Effect::kRows});
  options.push_back(
      {"boards", "list each deal's best board too", switch_type(), kNoDefault, Effect::kRows});
  return options;
}

}  // namespace

StudyKind dimension_sweep() {
  return {.name = "dimension.sweep",
          .summary = "Solve every deal, and show what makes a round hard",
          .example = "playout dimension sweep --cards 6 --without below,above --out rounds",
          .options = sweep_options(),
          .tables = {"distribution", "cards", "hardest", "pairs", "fit", "conflicts", "removals",
                     "deals"},
          .prepare = prepare_sweep,
          .main_table =
              [](const Settings& settings) {
                return settings.is_on("list") ? "deals" : "distribution";
              },
          .figure_data = tray_json()};
}

}  // namespace playout
