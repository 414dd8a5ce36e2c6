// The study `tournament`. The strategies first share mixed tables, which gives their ratings. Then
// each plays against a field, which is a whole table of one other strategy. Last, if the user asks
// for it, they play every line-up.
#include <numeric>

#include <fmt/core.h>

#include "experiments/compare/lineups.hpp"
#include "experiments/compare/parameter_columns.hpp"
#include "experiments/compare/roster.hpp"
#include "experiments/compare/score_columns.hpp"
#include "experiments/compare/vary.hpp"
#include "experiments/stats/ratings.hpp"
#include "sim/seatings.hpp"

namespace playout {
namespace {

constexpr std::size_t kMostEntrants = 64;

/// Game `g` has seating `g % seatings.size()`. The tally has each entrant's scores over all the
/// seats that it filled. For the ratings, it also has the wins of each seat in each seating.
Worker mixed_worker(const Trial& entrants, const std::vector<Seating>& seatings) {
  std::vector<int> seats(entrants.game->seats());
  std::iota(seats.begin(), seats.end(), 0);
  return [&, seats, scoring = entrants.game->scoring(),
          engine = std::shared_ptr(entrants.game->make_engine()),
          outcomes = std::vector<Outcomes>(seats.size())](Chunk& chunk) mutable {
    const TallyPart wins_by_seat(scoring.measures.front(), by_seat(entrants.game->seats()));
    const std::vector<std::size_t> measures = scoring.scored_measures();
    for (const Games games : batches_of(chunk.begin, chunk.end, seatings.size())) {
      const std::size_t table = games.first % games.stride;
      const Lineup lineup =
          list_of(seatings[table], [&](int entrant) { return &entrants.contestants[entrant]; });
      engine->play({&lineup, 1}, games, seats, Engine::Detail::kScoredMeasures, outcomes);
      for (const std::size_t measure : measures) {
        const TallyPart part(scoring.measures[measure]);
        for (const int seat : seats) {
          const Sums sums = sums_of(outcomes[seat].measures[measure]);
          part.add(chunk.tally, seatings[table][seat], 0, sums);
          if (measure == 0) wins_by_seat.add(chunk.tally, table, seat, sums);
        }
      }
    }
  };
}

struct MixedResults {
  Tally tally;
  std::vector<TableResult> tables;
};

/// `entrants` is a trial with no opponents.
MixedResults play_mixed_tables(const Settings& settings, const Trial& entrants, Driver& driver) {
  const std::vector<Seating> seatings =
      balanced_seatings(static_cast<int>(entrants.contestants.size()), entrants.game->seats(),
                        settings.count("seed"));
  const Work work{.items = settings.count("games"),
                  .unit = "games",
                  .grain = entrants.grain(seatings.size()),
                  .make_worker = [&] { return mixed_worker(entrants, seatings); }};
  MixedResults mixed{driver.run(work).back().tally};
  const Scores by_table = entrants.scores(mixed.tally);
  for (std::size_t table = 0; table < seatings.size(); ++table) {
    std::vector<double>& wins = mixed.tables.emplace_back(TableResult{seatings[table]}).wins;
    while (wins.size() < seatings[table].size())
      wins.push_back(by_table.of(table, wins.size()).win.sum);
  }
  return mixed;
}

/// Names the leader, and the entrants whose intervals overlap the leader's.
std::string leader_sentence(const std::vector<std::string>& names,
                            const std::vector<Estimate>& ratings,
                            const std::vector<std::size_t>& order) {
  const std::size_t leader = order.front();
  std::vector<std::string> close;
  for (const std::size_t i : order) {
    if (i != leader && ratings[i].high >= ratings[leader].low) close.push_back(names[i]);
  }
  return fmt::format(
      "{} is rated highest{}. A lead of 0.693 is twice the chance of winning at one table.",
      names[leader],
      close.empty() ? "" : ", but its interval overlaps that of " + join(close, ", "));
}

/// Writes the table `ratings`, and returns the entrants' numbers, best first.
std::vector<std::size_t> tabulate_ratings(const Settings& settings,
                                          const std::vector<std::string>& names,
                                          const ParameterColumns& parameters,
                                          const Scoring& scoring, const MixedResults& mixed,
                                          Results& results) {
  const std::vector<Estimate> ratings =
      fit_ratings(static_cast<int>(names.size()), mixed.tables, settings.number("confidence"));
  const ScoreColumns score(scoring, settings, results);
  const Scores scores(scoring, mixed.tally);
  const auto mean_of = [&](std::size_t i) {
    Sample sample = scores.of(i).objective;
    // An entrant's seats in one game may all score alike, so the interval counts them as one.
    const std::size_t most_seats = (mixed.tables.front().players.size() - 1) / names.size() + 1;
    if (!score.is_rate) sample.design_effect = static_cast<double>(most_seats);
    return score.estimate(sample);
  };
  auto order = score.is_rate ? order_by(names.size(), [&](auto i) { return -ratings[i].value; })
                             : scores.ranked(names.size());
  std::vector<Column> columns = {"strategy", "rating",       hidden("std_error"),
                                 "ci_low",   "ci_high",      option_column("games", Look::kHidden),
                                 "seats",    hidden("wins"), as_percent("win_rate")};
  if (score.has_mean()) append_all(columns, {"mean", "mean_low", "mean_high"});
  Table& table = results.table("ratings", parameters.after(columns), kMostEntrants);
  for (const std::size_t i : order) {
    const Score own = scores.of(i);
    const Estimate mean = mean_of(i);
    Row row = {names[i],       ratings[i].value, ratings[i].std_error,
               ratings[i].low, ratings[i].high,  settings.count("games"),
               own.win.games,  own.sole_wins,    own.win.mean()};
    if (score.has_mean()) append_all(row, {mean.value, mean.low, mean.high});
    table.add(parameters.after(row, i));
  }
  const Estimate best = mean_of(order.front());
  results.finding(score.is_rate
                      ? leader_sentence(names, ratings, order)
                      : fmt::format("{} {} {}. The ratings are of wins.", names[order.front()],
                                    score.best_outcome(best.value), score.interval(best)));
  return order;
}

std::uint64_t field_games(const Settings& settings, std::uint64_t entrants) {
  if (settings.has("field_games")) return settings.count("field_games");
  return (settings.count("games") - 1) / (entrants * (entrants - 1)) + 1;
}

std::uint64_t lineup_games(const Settings& settings) {
  return settings.has("lineup_games") ? settings.count("lineup_games") : 0;
}

void play_fields(const Settings& settings, const std::vector<std::string>& names,
                 const Trial& entrants, const std::vector<std::size_t>& order, Driver& driver,
                 Results& results) {
  const ScoreColumns columns(entrants.game->scoring(), settings, results);
  std::vector<std::vector<Row>> rows(names.size(), std::vector<Row>(names.size()));
  for (std::size_t field = 0; field < names.size(); ++field) {
    Trial trial = entrants;
    trial.opponents.assign(trial.game->seats() - 1, entrants.contestants[field]);
    trial.contestants.erase(trial.contestants.begin() + static_cast<std::ptrdiff_t>(field));
    Work work = trial_work(trial, field_games(settings, names.size()));
    work.name = fmt::format("field {}", field);
    const Milestone end = driver.run(work).back();
    const Scores scores = trial.scores(end.tally);
    for (std::size_t i = 0; i < trial.contestants.size(); ++i) {
      const std::size_t entrant = i < field ? i : i + 1;
      rows[entrant][field] =
          columns.row({names[entrant], names[field], end.items}, scores.of(i), {});
    }
  }

  Table& table = results.table("fields", columns.columns({"strategy", "field", "games"}, {}));
  for (const std::size_t entrant : order) {
    for (const std::size_t field : order) {
      if (field != entrant) table.add(rows[entrant][field]);
    }
  }
}

void tournament(const GameKind& kind, const Settings& settings, Environment& environment,
                Driver& driver, Results& results) {
  const Roster roster(kind, settings, environment, &results);
  const std::vector<StrategyName> entrants = roster.contestants();
  const std::vector<std::string> names = list_of(entrants, &StrategyName::label);
  const Trial trial = roster.trial(entrants);
  const MixedResults mixed = play_mixed_tables(settings, trial, driver);
  const auto order = tabulate_ratings(settings, names, ParameterColumns(entrants, roster.game()),
                                      trial.game->scoring(), mixed, results);
  const Scores scores(trial.game->scoring(), mixed.tally);
  for (const std::string& warning : scores.warnings(names.size(), trial.game->seats()))
    results.warning(warning);
  if (field_games(settings, names.size()) > 0)
    play_fields(settings, names, trial, order, driver, results);
  if (const std::uint64_t games = lineup_games(settings); games > 0) {
    report_lineups(names, play_lineups(trial, games, settings.count("seed"), driver, results),
                   games, ScoreColumns(trial.game->scoring(), settings, results), results);
  }
}

Job prepare_tournament(const GameKind& kind, const Settings& settings, Environment& environment) {
  const Roster roster(kind, settings, environment);
  const std::vector<StrategyName> entrants = roster.contestants();
  const std::uint64_t count = entrants.size();
  if (count < 2 || count > kMostEntrants) {
    settings.refuse("strategy",
                    fmt::format("a tournament needs 2 to {} strategies, and this lists {}",
                                kMostEntrants, count));
  }
  if (roster.game().seats() < 2)
    throw InputError("a tournament needs two seats or more; compare solo players with simulate");
  roster.trial(entrants);
  std::uint64_t games =
      settings.count("games") + count * (count - 1) * field_games(settings, count);
  if (lineup_games(settings) > 0) {
    if (count > kMostLineupStrategies) {
      settings.refuse(
          "lineup_games",
          fmt::format("line-ups take at most {} strategies, and this tournament has {}; "
                      "rate them first, and then list only the best",
                      kMostLineupStrategies, count));
    }
    games += count_lineups(static_cast<int>(count), roster.game().seats()) * lineup_games(settings);
  }
  return {with_commas(games) + " games",
          std::bind_front(tournament, std::cref(kind), settings, std::ref(environment)),
          ParameterColumns(entrants, roster.game()).names()};
}

}  // namespace

StudyKind tournament_study(const GameKind& game) {
  std::vector<Option> options = {
      {"strategy", "the strategies that take part; may be repeated",
       strategy_list_type(*game.names), game.tournament.default_strategies},
      vary_values_option(game.name),
      {"games", "total games at the mixed tables, which give the ratings",
       count_type(1, kMostGames), "1M", Effect::kExtent},
      {"field_games",
       "games that each strategy plays against a whole table of each other strategy, or 0 for none "
       "(default: the same total as at the mixed tables)",
       count_type(0, kMostGames), kNoDefault, Effect::kExtent},
      {"lineup_games",
       "games for each way to fill a table from up to 8 strategies, to find an equilibrium and "
       "cycles (default: none)",
       count_type(0, kMostLineupGames), kNoDefault, Effect::kExtent},
  };
  return game.complete("tournament",
                       {.summary = "Rate strategies by playing them against each other",
                        .options = std::move(options),
                        .tables = {"ratings", "fields", "lineups", "equilibrium"},
                        .prepare = std::bind_front(prepare_tournament, game)},
                       game.tournament);
}

}  // namespace playout
