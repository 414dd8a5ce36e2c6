#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/sevens/gpu_trial.hpp"
#include "experiments/sevens/studies.hpp"
#include "experiments/sevens/trial_tables.hpp"
#include "experiments/sevens/vary.hpp"

namespace playout {
namespace {

constexpr std::uint64_t kUsualGames = 1'000'000;
constexpr std::uint64_t kUsualCap = 10'000'000'000;

std::uint64_t games_cap(const Settings& settings) {
  if (settings.has("games")) return settings.count("games");
  return settings.has("precision") ? kUsualCap : kUsualGames;
}

bool stops_on_pairs(const Settings& settings) { return settings.text("precision_on") == "pairs"; }

/// Of the intervals that `precision` is about.
double widest_half_width(const Settings& settings, const TrialScore& score) {
  const Scale scale{compares_means(rules_from(settings)), settings.number("confidence")};
  const bool is_of_pairs = stops_on_pairs(settings);
  double widest = 0;
  const auto add = [&](Estimate known) {
    // One game gives a mean no interval.
    widest = std::max(widest, std::fmin((known.high - known.low) / 2, HUGE_VAL));
  };
  for (std::size_t i = 0; i < score.contestants(); ++i) {
    if (!is_of_pairs) add(scale.estimate(score.sample(i)));
    for (std::size_t other = 0; is_of_pairs && other < i; ++other) {
      add(scale.difference(score.paired_sample(i, other)));
    }
  }
  return widest;
}

bool is_precise(const Settings& settings, const TrialScore& score) {
  return score.games() >= settings.count("min_games") &&
         widest_half_width(settings, score) <= settings.number("precision");
}

/// Returns the `stop_reason`. A run that sought a precision also says how near it came.
std::string explain_stop(const Settings& settings, const TrialScore& score, Results& results) {
  if (!settings.has("precision")) return "games";
  const std::string games = with_commas(score.games());
  const ScoreColumns columns(settings, results);
  const std::string target = columns.text(settings.number("precision"));
  const char* const estimate = columns.is_mean ? "mean" : "win rate";
  const char* const subject = stops_on_pairs(settings) ? "paired difference" : estimate;
  if (is_precise(settings, score)) {
    results.finding(
        fmt::format("Stopped at {} games, with every {} within ±{}.", games, subject, target));
    return "precision";
  }
  results.finding(
      fmt::format("Stopped at the cap of {} games, with {}s within ±{} where ±{} was asked for; "
                  "raise games to go on.",
                  games, subject, columns.text(widest_half_width(settings, score)), target));
  return "cap";
}

std::string name_the_best(const Settings& settings, const std::vector<StrategyName>& contestants,
                          const TrialScore& score, const ScoreColumns& columns) {
  const std::size_t best = order_by(contestants.size(), [&](std::size_t i) {
                             return columns.cost(score.sample(i));
                           }).front();
  const Estimate estimate = columns.estimate(score.sample(best));
  const char* const verb = columns.is_mean ? "is left with the fewest, " : "wins most often, ";
  return fmt::format("{} {} against {} {}.", contestants[best].label,
                     contestants.size() > 1 ? verb + columns.text(estimate.value)
                                            : columns.outcome(estimate.value),
                     settings.at("opponents").label(), columns.interval(estimate));
}

/// Turns a trial's records into the rows of the `games` table.
auto game_logger(const std::vector<StrategyName>& contestants, const Trial& trial,
                 std::uint64_t sure_games, bool has_pips, Results& results) {
  constexpr std::size_t kRowsShown = 10;
  Table& table = results.table("games", game_columns("strategy", has_pips), kRowsShown);
  table.expect(sure_games * contestants.size());
  return [&, has_pips, game = std::uint64_t{0}](std::span<const std::uint64_t> records) mutable {
    for (auto packed = records.begin(); packed != records.end(); ++game) {
      const std::string hand = hand_text(trial, game);
      for (const StrategyName& contestant : contestants) {
        table.add(
            game_row(trial, game, contestant.label, GameRecord::unpack(*packed++), hand, has_pips));
      }
    }
    return true;
  };
}

Trial trial_for(const Settings& settings, Roster& roster,
                const std::vector<StrategyName>& contestants) {
  Trial trial = roster.trial(contestants);
  trial.logs_games = settings.is_on("log_games");
  if (!settings.has("by")) return trial;
  for (const std::string& name : settings.list("by")) {
    if (contains(trial.groupings, name, &HandMeasure::name)) {
      settings.refuse("by", quote(name) + " is listed twice");
    }
    trial.groupings.push_back(*std::ranges::find(kHandMeasures, name, &HandMeasure::name));
  }
  return trial;
}

void simulate(const Settings& settings, Environment& environment, Driver& driver,
              Results& results) {
  Roster roster(settings, environment, &results);
  const std::vector<StrategyName> contestants = roster.contestants();
  const Trial trial = trial_for(settings, roster, contestants);
  const ScoreColumns columns(settings, results);
  Work work = settings.text("engine") == "gpu" ? gpu_trial_work(trial, games_cap(settings))
                                               : trial_work(trial, games_cap(settings));
  if (trial.logs_games) {
    work.consume = game_logger(contestants, trial, settings.has("precision") ? 0 : work.items,
                               columns.has_mean(), results);
  }
  if (settings.has("precision")) {
    work.is_settled = [&](const Milestone& milestone) {
      return is_precise(settings, {trial, milestone});
    };
  }

  const Milestones milestones = driver.run(work);
  const TrialScore score(trial, milestones.back());
  const TrialTables tables(settings, contestants, roster.maker(), trial, milestones, results);
  tables.summary(explain_stop(settings, score, results));
  tables.seats();
  tables.convergence();
  tables.pairs();
  if (!trial.groupings.empty()) tables.groups();
  results.finding(name_the_best(settings, contestants, score, columns));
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

/// The trial is made once to check it, and again to run it, so that a large grid holds only one.
Job prepare_simulate(const Settings& settings, Environment& environment) {
  Roster roster(settings, environment);
  const std::vector<StrategyName> contestants = roster.contestants();
  check_rate_margin(settings, "precision");
  check_stopping_rule(settings, contestants.size());
  check_gpu(settings, trial_for(settings, roster, contestants));
  const std::uint64_t games = games_cap(settings) * contestants.size();
  return {(settings.has("precision") ? "up to " : "") + with_commas(games) + " games",
          std::bind_front(simulate, settings, std::ref(environment)),
          ParameterColumns(contestants, roster.maker()).names()};
}

}  // namespace

StudyKind sevens_simulate() {
  return {
      .name = "sevens.simulate",
      .summary = "Measure strategies' win rates, all on the same deals",
      .example = "playout sevens simulate --strategy lanes,first --games 1e7",
      .options = with_bot_options(with_rule_options({
          {"strategy",
           "the strategies to measure, such as lanes,mine.py:greed=0.3 (`playout sevens "
           "strategies` lists the forms); may be repeated",
           strategy_list_type(), "random,first,farthest,lanes"},
          vary_values_option(),
          opponents_option(),
          {.name = "games",
           .help = "games for each strategy, such as 1000000 or 1e6 (default: 1M); with precision, "
                   "the cap (default: 10G)",
           .type = count_type(1, kMostGames),
           .effect = Effect::kExtent,
           .aliases = {"max-games"}},
          {"precision", "stop once every interval has this half-width, such as 0.0005",
           number_type(0, 1000), kNoDefault, Effect::kResults, kLeavesTallies},
          {"precision_on",
           "whose intervals precision is about: the win rates, or their differences",
           choice_type({"rates", "pairs"}), "rates", Effect::kRows, kLeavesTallies},
          {"min_games", "with precision, the games to play before it may stop",
           count_type(1, kMostGames), "100", Effect::kRows, kLeavesTallies},
          deal_option("play this one deal in every game: the hands in playing order"),
          {"by", "write the table `groups`, which splits each win rate by the hand that was dealt",
           list_type(choice_type(
               list_of(kHandMeasures,
                       [](const HandMeasure& measure) { return std::string(measure.name); }))),
           kNoDefault, Effect::kRows},
          {"log_games", "write the table `games`, with a row for each game of each strategy",
           switch_type(), kNoDefault, Effect::kRows},
          confidence_option(),
          engine_option_with_gpu(),
          seed_option(),
      })),
      .tables = {"summary", "seats", "convergence", "pairs", "groups", "games"},
      .prepare = prepare_simulate,
      .label_values = label_strategies};
}

}  // namespace playout
