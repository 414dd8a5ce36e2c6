#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "experiments/compare/roster.hpp"
#include "experiments/compare/trial_log.hpp"
#include "experiments/compare/trial_tables.hpp"
#include "experiments/compare/vary.hpp"

namespace playout {
namespace {

constexpr std::uint64_t kUsualGames = 1'000'000;
constexpr std::uint64_t kUsualCap = 10'000'000'000;

std::uint64_t games_cap(const Settings& settings) {
  if (settings.has("games")) return settings.count("games");
  return settings.has("precision") ? kUsualCap : kUsualGames;
}

bool stops_on_pairs(const Settings& settings) { return settings.text("precision_on") == "pairs"; }

/// The largest half-width among the intervals that `precision` applies to.
double widest_half_width(const Settings& settings, const Trial& trial, const Tally& tally) {
  const Scale scale = trial.game->scoring().scale(settings.number("confidence"));
  const Scores scores = trial.scores(tally);
  const bool uses_pairs = stops_on_pairs(settings);
  double widest = 0;
  const auto add = [&](Estimate known) {
    // After only one game, a mean's interval is NaN. `fmin` turns that into infinity.
    widest = std::max(widest, std::fmin((known.high - known.low) / 2, HUGE_VAL));
  };
  for (std::size_t i = 0; i < trial.contestants.size(); ++i) {
    if (!uses_pairs) add(scale.estimate(scores.of(i).objective));
    for (std::size_t other = 0; uses_pairs && other < i; ++other) {
      add(scale.difference(scores.pair(i, other)));
    }
  }
  return widest;
}

bool is_precise(const Settings& settings, const Trial& trial, const Milestone& milestone) {
  return milestone.items >= settings.count("min_games") &&
         widest_half_width(settings, trial, milestone.tally) <= settings.number("precision");
}

/// Returns the `stop_reason`. If the run had a `precision`, it also reports whether that was
/// reached.
std::string explain_stop(const Settings& settings, const Trial& trial, const Milestone& end,
                         const ScoreColumns& columns, Results& results) {
  if (!settings.has("precision")) return "games";
  const std::string games = with_commas(end.items);
  const std::string target = columns.text(settings.number("precision"));
  const char* const estimate = columns.is_rate ? "win rate" : "mean";
  const char* const subject = stops_on_pairs(settings) ? "paired difference" : estimate;
  if (is_precise(settings, trial, end)) {
    results.finding(
        fmt::format("Stopped at {} games, with every {} within ±{}.", games, subject, target));
    return "precision";
  }
  results.finding(fmt::format(
      "Stopped at the cap of {} games, with {}s within ±{} where ±{} was asked for; "
      "raise games to go on.",
      games, subject, columns.text(widest_half_width(settings, trial, end.tally)), target));
  return "cap";
}

std::string name_the_best(const Settings& settings, const std::vector<StrategyName>& contestants,
                          const Scores& scores, const ScoreColumns& columns) {
  const std::size_t best = scores.ranked(contestants.size()).front();
  const Estimate estimate = columns.estimate(scores.of(best).objective);
  return fmt::format("{} {} against {} {}.", contestants[best].label,
                     contestants.size() > 1 ? columns.best_outcome(estimate.value)
                                            : columns.outcome(estimate.value),
                     settings.at("opponents").label(), columns.interval(estimate));
}

void simulate(const GameKind& kind, const Settings& settings, Environment& environment,
              Driver& driver, Results& results) {
  const Roster roster(kind, settings, environment, &results);
  Game& game = roster.game();
  const std::vector<StrategyName> contestants = roster.contestants();
  const Trial trial = roster.trial(contestants);
  const ScoreColumns columns(game.scoring(), settings, results);
  Work work = game.work_for(trial, games_cap(settings));
  if (trial.logs_games || trial.logs_moves) {
    work.consume =
        TrialLog(trial, list_of(contestants, &StrategyName::label),
                 settings.has("precision") ? 0 : work.items, columns.has_mean(), results);
  }
  if (settings.has("precision"))
    work.is_settled = std::bind_front(is_precise, std::cref(settings), std::cref(trial));

  const Milestones milestones = driver.run(work);
  const TrialTables tables(settings, contestants, game, trial, milestones, results);
  tables.summary(explain_stop(settings, trial, milestones.back(), columns, results));
  tables.seats();
  tables.convergence();
  tables.pairs();
  if (!trial.groupings.empty()) tables.groups();
  results.finding(
      name_the_best(settings, contestants, trial.scores(milestones.back().tally), columns));
}

void check_stopping_rule(const Settings& settings, std::size_t contestants) {
  if (!settings.has("precision")) {
    if (!stops_on_pairs(settings) || settings.at("precision_on").origin != Origin::kOwn) return;
    settings.refuse("precision_on", "needs a precision to stop at, such as 0.0005");
  }
  if (settings.count("min_games") > games_cap(settings)) {
    settings.refuse("min_games", fmt::format("{} is above the cap of {} games; lower it",
                                             settings.text("min_games"), games_cap(settings)));
  }
  if (stops_on_pairs(settings) && contestants < 2) {
    settings.refuse("precision_on", "one strategy makes no pair; name another, or use rates");
  }
}

/// The trial is made here to check it, and made again when the job runs. So a large grid keeps only
/// one trial in memory at a time.
Job prepare_simulate(const GameKind& kind, const Settings& settings, Environment& environment) {
  const Roster roster(kind, settings, environment);
  const std::vector<StrategyName> contestants = roster.contestants();
  check_rate_margin(roster.game().scoring(), settings, "precision");
  check_stopping_rule(settings, contestants.size());
  roster.trial(contestants);
  const std::uint64_t games = games_cap(settings) * contestants.size();
  return {(settings.has("precision") ? "up to " : "") + with_commas(games) + " games",
          std::bind_front(simulate, std::cref(kind), settings, std::ref(environment)),
          ParameterColumns(contestants, roster.game()).names()};
}

}  // namespace

StudyKind simulate_study(const GameKind& game) {
  std::vector<Option> options = {
      {"strategy", "the strategies to measure, such as random,mine.py:greed=0.3; may be repeated",
       strategy_list_type(*game.names), game.simulate.default_strategies},
      vary_values_option(game.name),
      opponents_option(*game.names),
      {.name = "games",
       .help = "games for each strategy, such as 1000000 or 1e6 (default: 1M); with precision, "
               "the cap (default: 10G)",
       .type = count_type(1, kMostGames),
       .effect = Effect::kExtent,
       .aliases = {"max-games"}}};
  append_all(options,
             all_in_group(
                 HelpGroup::kPrecision,
                 {{"precision",
                   "stop when every result is known to plus or minus this much, such as 0.0005",
                   number_type(0, 1000), kNoDefault, Effect::kResults, kLeavesTallies},
                  {"precision_on", "what precision applies to: the win rates, or their differences",
                   choice_type({"rates", "pairs"}), "rates", Effect::kRows, kLeavesTallies},
                  {"min_games", "with precision, the fewest games to play",
                   count_type(1, kMostGames), "100", Effect::kRows, kLeavesTallies}}));
  std::vector<std::string> tables = {"summary", "seats", "convergence", "pairs",
                                     "groups",  "games", "moves"};
  if (!contains(game.simulate.options, "by", &Option::name)) std::erase(tables, "groups");
  if (!contains(game.simulate.options, "log_moves", &Option::name)) std::erase(tables, "moves");
  return game.complete("simulate",
                       {.summary = "Measure strategies' win rates, all on the same deals",
                        .options = std::move(options),
                        .tables = tables,
                        .prepare = std::bind_front(prepare_simulate, game)},
                       game.simulate);
}

}  // namespace playout
