// `profile` describes a game itself: how long it lasts, how fair its seats are, and how much skill
// matters in it.
#include <algorithm>

#include <fmt/core.h>

#include "experiments/compare/profile_tally.hpp"
#include "experiments/compare/roster.hpp"
#include "experiments/compare/score_columns.hpp"
#include "experiments/table/text_table.hpp"

namespace playout {
namespace {

/// An item is one game, with the trial's only contestant in every seat.
Work profile_work(const Trial& trial, std::uint64_t games) {
  const auto make_worker = [&trial] {
    return [scoring = trial.game->scoring(),
            lineup = Lineup(trial.game->seats(), trial.contestants.data()),
            engine = std::shared_ptr(trial.game->make_engine()),
            batch = BatchProfile()](Chunk& chunk) mutable {
      for (const Games numbers : batches_of(chunk.begin, chunk.end, 1)) {
        engine->profile(lineup, numbers, batch);
        add_to_profile(batch, scoring, chunk.tally);
      }
    };
  };
  return {.items = games, .unit = "games", .grain = trial.grain(1), .make_worker = make_worker};
}

void report_lengths(const Tally& tally, std::uint64_t all_games, Results& results) {
  const std::map<std::uint64_t, std::uint64_t> lengths = lengths_in(tally);
  Table& table = results.table("lengths", {"turns", "games"}, 0);
  for (const auto& [turns, games] : lengths) table.add({turns, games});

  const auto quantile = [&](double share) {
    auto length = lengths.begin();
    for (std::uint64_t games = length->second;
         static_cast<double>(games) < share * static_cast<double>(all_games);)
      games += (++length)->second;
    return with_commas(length->first);
  };
  results.finding(
      lengths.size() == 1
          ? fmt::format("Every game lasts {}.",
                        counted(static_cast<std::int64_t>(lengths.begin()->first), "turn"))
          : fmt::format("At least 90% of games last from {} to {} turns; the median is {}.",
                        quantile(0.05), quantile(0.95), quantile(0.5)));
}

std::string compare_seats(const Scores& scores, int seats, const ScoreColumns& columns) {
  const std::vector<std::size_t> order =
      order_by(seats, [&](std::size_t seat) { return columns.cost(scores.of(0, seat).objective); });
  // Some seat is always best by chance, so these intervals are widened to hold for all seats at
  // once.
  Scale all_at_once = static_cast<const Scale&>(columns);
  all_at_once.confidence = 1 - (1 - columns.confidence) / seats;
  const Estimate best = all_at_once.estimate(scores.of(0, order.front()).objective);
  const Estimate worst = all_at_once.estimate(scores.of(0, order.back()).objective);
  const bool are_apart = best.low > worst.high || worst.low > best.high;
  if (!are_apart) return "These games show no clear advantage for any seat.";
  return fmt::format("Seat {} does best and {}, while seat {} {}.", order.front() + 1,
                     columns.outcome(best.value), order.back() + 1, columns.outcome(worst.value));
}

/// One comparison in the table `skill`. The ladder is a list of strategies, from weakest to
/// strongest. Some of them are the contestants, and a weaker one fills all the other seats.
struct LadderStep {
  std::vector<StrategyName> contestants;
  StrategyName opponent;
};

/// Each strategy plays against the weakest, and then against the strategy just below itself.
std::vector<LadderStep> ladder_steps(const Settings& settings, const Roster& roster) {
  if (settings.count("skill_games") == 0) return {};
  const std::vector<StrategyName> ladder = roster.named("ladder");
  if (ladder.size() < 2 || ladder.size() > kMostStrategies)
    settings.refuse(
        "ladder", fmt::format("must list 2 to {} strategies, the weakest first", kMostStrategies));
  if (roster.game().seats() == 1) return {{ladder, ladder.front()}};
  std::vector<LadderStep> steps = {{{ladder.begin() + 1, ladder.end()}, ladder.front()}};
  for (std::size_t i = 2; i < ladder.size(); ++i) steps.push_back({{ladder[i]}, ladder[i - 1]});
  return steps;
}

Trial trial_for(const LadderStep& step, const Roster& roster) {
  Trial trial = roster.trial(step.contestants);
  trial.opponents.assign(roster.game().seats() - 1, roster.game().make(step.opponent));
  return trial;
}

void play_ladder(const Settings& settings, const Roster& roster, const ScoreColumns& columns,
                 Driver& driver, Results& results) {
  const std::vector<LadderStep> steps = ladder_steps(settings, roster);
  const std::uint64_t games = settings.count("skill_games");
  for (std::size_t number = 0; number < steps.size(); ++number) {
    const LadderStep& step = steps[number];
    const Trial trial = trial_for(step, roster);
    Work work = trial_work(trial, games);
    work.name = fmt::format("skill {}", number);
    const Tally tally = driver.run(work).back().tally;
    const Scores scores = trial.scores(tally);

    const std::string opponents = trial.opponents.empty() ? "" : step.opponent.label;
    Table& table = results.table("skill", columns.columns({"strategy", "opponents", "games"}, {}));
    for (std::size_t i = 0; i < step.contestants.size(); ++i)
      table.add(columns.row({step.contestants[i].label, opponents, games}, scores.of(i), {}));
    if (number > 0) continue;
    const std::size_t best = scores.ranked(step.contestants.size()).front();
    const Estimate estimate = columns.estimate(scores.of(best).objective);
    results.finding(fmt::format("The best player of the ladder, {}, {}{} {}.",
                                step.contestants[best].label, columns.outcome(estimate.value),
                                opponents.empty() ? "" : " against " + opponents,
                                columns.interval(estimate)));
  }
}

void profile(const GameKind& kind, const Settings& settings, Environment& environment,
             Driver& driver, Results& results) {
  const Roster roster(kind, settings, environment, &results);
  const Scoring scoring = roster.game().scoring();
  const int seats = roster.game().seats();
  const Trial trial = roster.trial(roster.named("strategy"));
  const auto [games, tally] = driver.run(profile_work(trial, settings.count("games"))).back();

  const ScoreColumns columns(scoring, settings, results);
  Table& table =
      results.table("profile", {"measure", "mean", "ci_low", "ci_high", hidden("games")});
  for (const auto& [measure, count, estimate] :
       profile_rows(tally, scoring, seats, columns.confidence))
    table.add({measure, estimate.value, estimate.low, estimate.high, count});
  report_lengths(tally, games, results);
  const Scores scores = trial.scores(tally);
  if (seats > 1) results.finding(compare_seats(scores, seats, columns));
  for (const std::string& warning : scores.warnings(1, seats)) results.warning(warning);
  play_ladder(settings, roster, columns, driver, results);
}

Job prepare_profile(const GameKind& kind, const Settings& settings, Environment& environment) {
  const Roster roster(kind, settings, environment);
  roster.trial(roster.named("strategy"));
  std::uint64_t games = settings.count("games");
  for (const LadderStep& step : ladder_steps(settings, roster))
    games += trial_for(step, roster).contestants.size() * settings.count("skill_games");
  return {with_commas(games) + " games",
          std::bind_front(profile, std::cref(kind), settings, std::ref(environment))};
}

}  // namespace

StudyKind profile_study(const GameKind& game) {
  const GameKind::ProfileDetails details = game.profile.value_or(GameKind::ProfileDetails());
  std::vector<Option> options = {
      {"strategy", "the strategy that plays in every seat", strategy_type(*game.names), "random"},
      {"games", "games to play, such as 100000 or 1e5", count_type(1, kMostGames),
       details.default_games, Effect::kExtent},
      {"ladder",
       "strategies from weakest to strongest, which are compared to show how much skill matters",
       strategy_list_type(*game.names), details.default_strategies, Effect::kRows},
      {"skill_games", "games for each row of the table `skill`; 0 leaves the ladder out",
       count_type(0, kMostGames), details.default_skill_games, Effect::kExtent}};
  return game.complete(
      "profile",
      {.summary = "Measure a game's length, choices and fairness, and how much skill matters",
       .options = std::move(options),
       .tables = {"profile", "lengths", "skill"},
       .prepare = std::bind_front(prepare_profile, game)},
      details);
}

}  // namespace playout
