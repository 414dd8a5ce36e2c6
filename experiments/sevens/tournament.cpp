#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/sevens/parameter_columns.hpp"
#include "experiments/sevens/roster.hpp"
#include "experiments/sevens/score_columns.hpp"
#include "experiments/sevens/studies.hpp"
#include "experiments/sevens/vary.hpp"
#include "experiments/stats/ratings.hpp"
#include "experiments/table/text_table.hpp"
#include "sim/sevens/scalar_engine.hpp"
#include "sim/sevens/vector_engine.hpp"
#include "solvers/combinatorics/seatings.hpp"

namespace playout {
namespace {

using sevens::Strategy;
using sevens::VectorEngine;

constexpr std::size_t kMostEntrants = 64;

/// Game `g` has seating `g % seatings.size()`. A tally has the wins of each seat of each seating,
/// and then, if means are compared, the sum and the sum of squares of each entrant.
class MixedWorker {
 public:
  MixedWorker(const Trial& trial, const std::vector<Seating>& seatings)
      : trial_(trial),
        seatings_(seatings),
        fast_engine_(trial.make_engine(Strategy{})),
        scalar_engine_(std::make_shared<sevens::ScalarEngine>(trial.rules, trial.seed)) {}

  void operator()(Chunk& chunk) {
    for (const sevens::Games games : batches_of(chunk.begin, chunk.end, seatings_.size())) {
      const std::size_t seating = games.first % games.stride;
      sevens::Lineup lineup;
      bool is_fast = true;
      for (const int entrant : seatings_[seating]) {
        lineup.push_back(&trial_.contestants[entrant]);
        is_fast = is_fast && VectorEngine::can_play(*lineup.back());
      }
      const bool has_means = compares_means(trial_.rules);
      outcomes_.seats_with_pips = has_means ? ~0U : 0;
      (is_fast ? fast_engine_ : scalar_engine_)->play(lineup, games, outcomes_);
      for (std::size_t seat = 0; seat < lineup.size(); ++seat) {
        chunk.tally.counts[seating * lineup.size() + seat] +=
            std::ranges::count(outcomes_.cards_left[seat], 0);
        const std::size_t sums = seatings_.size() * lineup.size() +
                                 2 * static_cast<std::size_t>(seatings_[seating][seat]);
        for (std::size_t i = 0; has_means && i < games.count; ++i) {
          const std::uint64_t cost =
              record_of(outcomes_, i, static_cast<int>(seat)).cost(trial_.rules);
          chunk.tally.counts[sums] += cost;
          chunk.tally.counts[sums + 1] += cost * cost;
        }
      }
    }
  }

 private:
  const Trial& trial_;
  const std::vector<Seating>& seatings_;
  std::shared_ptr<sevens::Engine> fast_engine_;
  std::shared_ptr<sevens::Engine> scalar_engine_;
  sevens::Outcomes outcomes_;
};

struct MixedResults {
  std::vector<TableResult> tables;
  /// By entrant, over all the seats that it filled.
  std::vector<Sample> samples;
};

/// `entrants` is a trial with no opponents.
MixedResults play_mixed_tables(const Trial& entrants, std::uint64_t games, Driver& driver) {
  const int seats = entrants.rules.players;
  const std::vector<Seating> seatings =
      balanced_seatings(static_cast<int>(entrants.contestants.size()), seats, entrants.seed);
  Work work{.items = games,
            .unit = "games",
            .grain = grain_of(entrants, seatings.size()),
            .make_worker = [&] { return MixedWorker(entrants, seatings); }};
  work.empty.counts.resize(seatings.size() * seats +
                           (compares_means(entrants.rules) ? 2 * entrants.contestants.size() : 0));
  const Milestones milestones = driver.run(work);

  MixedResults mixed{.samples = std::vector<Sample>(entrants.contestants.size())};
  auto count = milestones.back().tally.counts.begin();
  for (const Seating& seating : seatings) {
    mixed.tables.push_back({seating, {count, count + seats}});
    const auto played = std::accumulate(count, count + seats, std::uint64_t{0});
    for (const int entrant : seating) {
      mixed.samples[entrant].games += played;
      mixed.samples[entrant].wins += *count++;
    }
  }
  if (!compares_means(entrants.rules)) return mixed;
  for (Sample& sample : mixed.samples) {
    sample.sum = *count++;
    sample.squares = *count++;
  }
  return mixed;
}

/// Names the leader, and those that the games have not plainly put behind it.
std::string verdict(const std::vector<std::string>& names, const std::vector<Estimate>& ratings,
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

/// Returns the entrants, best first.
std::vector<std::size_t> tabulate_ratings(const Settings& settings,
                                          const std::vector<std::string>& names,
                                          const ParameterColumns& parameters,
                                          const MixedResults& mixed, Results& results) {
  const std::vector<Estimate> ratings =
      fit_ratings(static_cast<int>(names.size()), mixed.tables, settings.number("confidence"));
  const ScoreColumns score(settings, results);
  auto order = order_by(names.size(), [&](auto i) {
    return score.is_mean ? score.cost(mixed.samples[i]) : -ratings[i].value;
  });
  std::vector<Column> columns = {"strategy", "rating",       hidden("std_error"),
                                 "ci_low",   "ci_high",      option_column("games", Look::kHidden),
                                 "seats",    hidden("wins"), as_percent("win_rate")};
  if (score.has_mean()) append_all(columns, {"mean", "mean_low", "mean_high"});
  Table& table = results.table("ratings", parameters.after(columns), kMostEntrants);
  for (const std::size_t i : order) {
    const Sample& sample = mixed.samples[i];
    const Estimate mean = score.estimate(sample);
    Row row = {names[i],
               ratings[i].value,
               ratings[i].std_error,
               ratings[i].low,
               ratings[i].high,
               settings.count("games"),
               sample.games,
               sample.wins,
               static_cast<double>(sample.wins) / static_cast<double>(sample.games)};
    if (score.has_mean()) append_all(row, {mean.value, mean.low, mean.high});
    table.add(parameters.after(row, i));
  }
  const Estimate best = score.estimate(mixed.samples[order.front()]);
  results.finding(score.is_mean
                      ? fmt::format("{} is left with the fewest, {} {}. The ratings are of wins.",
                                    names[order.front()], score.text(best.value),
                                    score.interval(best))
                      : verdict(names, ratings, order));
  return order;
}

std::uint64_t field_games(const Settings& settings, std::uint64_t entrants) {
  if (settings.has("field_games")) return settings.count("field_games");
  return (settings.count("games") - 1) / (entrants * (entrants - 1)) + 1;
}

void play_fields(const Settings& settings, const std::vector<std::string>& names,
                 const Trial& entrants, const std::vector<std::size_t>& order, Driver& driver,
                 Results& results) {
  const ScoreColumns columns(settings, results);
  std::vector<std::vector<Row>> rows(names.size(), std::vector<Row>(names.size()));
  for (std::size_t field = 0; field < names.size(); ++field) {
    Trial trial = entrants;
    trial.opponents = field_of(entrants.contestants[field], trial.rules.players - 1);
    trial.contestants.erase(trial.contestants.begin() + static_cast<std::ptrdiff_t>(field));
    Work work = trial_work(trial, field_games(settings, names.size()));
    work.name = fmt::format("field {}", field);
    const Milestones milestones = driver.run(work);
    const TrialScore score(trial, milestones.back());
    for (std::size_t i = 0; i < trial.contestants.size(); ++i) {
      const std::size_t entrant = i < field ? i : i + 1;
      rows[entrant][field] =
          columns.row({names[entrant], names[field], score.games()}, score.sample(i), {});
    }
  }

  Table& table = results.table("fields", columns.columns({"strategy", "field", "games"}, {}));
  for (const std::size_t entrant : order) {
    for (const std::size_t field : order) {
      if (field != entrant) table.add(rows[entrant][field]);
    }
  }
}

void tournament(const Settings& settings, Environment& environment, Driver& driver,
                Results& results) {
  Roster roster(settings, environment, &results);
  const std::vector<StrategyName> entrants = roster.contestants();
  const std::vector<std::string> names = list_of(entrants, &StrategyName::label);
  const Trial trial = roster.trial(entrants);
  const auto order =
      tabulate_ratings(settings, names, ParameterColumns(entrants, roster.maker()),
                       play_mixed_tables(trial, settings.count("games"), driver), results);
  if (field_games(settings, names.size()) == 0) return;
  play_fields(settings, names, trial, order, driver, results);
}

Job prepare_tournament(const Settings& settings, Environment& environment) {
  Roster roster(settings, environment);
  const std::vector<StrategyName> entrants = roster.contestants();
  const std::uint64_t count = entrants.size();
  if (count < 2 || count > kMostEntrants) {
    settings.refuse("strategy",
                    fmt::format("a tournament needs 2 to {} strategies, and this lists {}",
                                kMostEntrants, count));
  }
  roster.trial(entrants);
  const std::uint64_t games =
      settings.count("games") + count * (count - 1) * field_games(settings, count);
  return {with_commas(games) + " games",
          std::bind_front(tournament, settings, std::ref(environment)),
          ParameterColumns(entrants, roster.maker()).names()};
}

}  // namespace

StudyKind sevens_tournament() {
  return {.name = "sevens.tournament",
          .summary = "Rate strategies by playing them against each other",
          .example = "playout sevens tournament --strategy random,first,lanes,learned --games 1e7",
          .options = with_bot_options(with_rule_options({
              {"strategy", "the strategies that take part; may be repeated", strategy_list_type(),
               "random,first,farthest,lanes,learned"},
              vary_values_option(),
              {"games", "games at mixed tables, in all", count_type(1, kMostGames), "1M",
               Effect::kExtent},
              {"field_games",
               "games of each strategy against a field of each other, or 0 for none "
               "(default: as many in all as at the mixed tables)",
               count_type(0, kMostGames), kNoDefault, Effect::kExtent},
              confidence_option(),
              engine_option(),
              seed_option(),
          })),
          .tables = {"ratings", "fields"},
          .prepare = prepare_tournament,
          .label_values = label_strategies};
}

}  // namespace playout
