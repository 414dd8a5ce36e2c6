// dimension.sweep: the exact best score of every deal.
#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/dimension/census.hpp"
#include "experiments/dimension/options.hpp"
#include "experiments/dimension/stack.hpp"
#include "experiments/dimension/studies.hpp"
#include "solvers/dimension/notation.hpp"

namespace playout {
namespace {

using dimension::CardSet;
using dimension::Scope;

constexpr std::uint64_t kMostHardest = 10'000;
constexpr std::uint64_t kMostConflictCards = 6;

Option card_set_option(std::string name, std::string help, std::string default_value) {
  const OptionType type = dimension_cards_type([](std::string_view text) {
    const dimension::Deal cards = dimension::parse_card_set(text).deal();
    return cards.size() == 1 ? to_string(cards) : lower_case(trim(text));
  });
  return {std::move(name), std::move(help), type, std::move(default_value)};
}

Scope read_scope(const Settings& settings) {
  const auto cards = [&](auto key) { return settings.read(key, dimension::parse_card_set); };
  Scope scope{.cards = settings.integer("cards"),
              .required = cards("with"),
              .rules = dimension_rules(settings)};
  if (const CardSet both = scope.required & cards("without"); !both.empty()) {
    settings.refuse("with",
                    fmt::format("{} is also left out by --without", to_string(both.deal())));
  }
  scope.deck = (cards("deck") - cards("without")) | scope.required;
  if (scope.required.size() > scope.cards) {
    settings.refuse("with", fmt::format("names {} cards, but a deal has only {}; raise --cards",
                                        scope.required.size(), scope.cards));
  }
  if (scope.deck.size() < scope.cards) {
    settings.refuse(settings.given("deck") ? "deck" : "without",
                    fmt::format("leaves {} cards, too few for a deal of {}; lower --cards",
                                scope.deck.size(), scope.cards));
  }
  return scope;
}

ListOptions read_list_options(const Settings& settings) {
  for (const char* const key : {"min_score", "max_score", "flag", "limit", "boards"}) {
    if (settings.has(key) && !settings.is_on("list"))
      settings.refuse(key, "applies only with --list");
  }
  ListOptions options{.min_score = settings.integer_or("min_score", 0),
                      .max_score = settings.integer_or("max_score", dimension::kMostSpheres),
                      .with_boards = settings.is_on("boards")};
  if (settings.has("flag")) options.flag = settings.is_on("flag");
  if (settings.has("limit")) options.limit = settings.count("limit");
  if (options.min_score > options.max_score) {
    settings.refuse("min_score", "is above --max-score, so no deal could match");
  }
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
  const auto rows_option = [](std::string name, std::string help, OptionType type) {
    return Option{std::move(name), std::move(help), std::move(type), kNoDefault, Effect::kRows};
  };
  const OptionType score = count_type(0, dimension::kMostSpheres);
  return {
      {"cards", "cards in each deal", count_type(1, dimension::kMostSweptCards), "6"},
      dimension_rules_option(),
      card_set_option("deck", "deal only from these cards, or kinds of card such as adjacent",
                      "all"),
      card_set_option("without", "leave these cards or kinds out of the deck", ""),
      card_set_option("with", "cards that every deal holds", ""),
      {"hardest", "rows in the table of lowest-scoring deals", count_type(0, kMostHardest), "100",
       Effect::kRows},
      {"conflicts", "the most cards in a row of the table of conflicts",
       count_type(0, kMostConflictCards), "4", Effect::kRows, kLeavesTallies},
      rows_option("list", "stream the deals themselves, in place of the other tables",
                  switch_type()),
      rows_option("min_score", "list only deals whose best score is at least this", score),
      rows_option("max_score", "list only deals whose best score is at most this", score),
      rows_option("flag", "list only deals that allow the flag (true), or don't (false)",
                  choice_type({"true", "false"})),
      rows_option("limit", "list at most this many deals", count_type(1, UINT64_MAX)),
      rows_option("boards", "list each deal's best board too", switch_type()),
  };
}

}  // namespace

StudyKind dimension_sweep() {
  return {.name = "dimension.sweep",
          .summary = "the exact best score of every deal, and what makes a round hard",
          .example = "playout dimension sweep --cards 6 --without below,above --out rounds",
          .options = sweep_options(),
          .tables = {"distribution", "cards", "hardest", "pairs", "fit", "conflicts", "deals"},
          .prepare = prepare_sweep,
          .main_table =
              [](const Settings& settings) {
                return settings.is_on("list") ? "deals" : "distribution";
              },
          .figure_data = tray_json()};
}

}  // namespace playout
