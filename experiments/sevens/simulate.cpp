#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/sevens/gpu_trial.hpp"
#include "experiments/sevens/options.hpp"
#include "experiments/sevens/studies.hpp"
#include "experiments/table/text_table.hpp"

namespace playout {
namespace {

using enum Look;

constexpr std::uint64_t kUsualGames = 1'000'000;
constexpr std::uint64_t kUsualCap = 10'000'000'000;

std::uint64_t games_cap(const Settings& settings) {
  if (settings.has("games")) return settings.count("games");
  return settings.has("precision") ? kUsualCap : kUsualGames;
}

double widest_half_width(const Settings& settings, const TrialScore& score) {
  double widest = 0;
  for (std::size_t i = 0; i < settings.at("strategy").values.size(); ++i) {
    const Estimate rate =
        estimate_rate(score.wins(i), score.games(), settings.number("confidence"));
    widest = std::max(widest, (rate.high - rate.low) / 2);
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
  const std::string target = percent(settings.number("precision"));
  if (is_precise(settings, score)) {
    results.finding(
        fmt::format("Stopped at {} games, with every win rate within ±{}.", games, target));
    return "precision";
  }
  results.finding(fmt::format(
      "Stopped at the cap of {} games, with win rates within ±{} where ±{} was asked for; "
      "raise games to go on.",
      games, percent(widest_half_width(settings, score)), target));
  return "cap";
}

/// Turns a finished trial into its tables.
class Tabulator {
 public:
  Tabulator(const Settings& settings, const Trial& trial, const Milestones& milestones)
      : names_(strategy_labels(settings, "strategy")),
        opponents_(settings.at("opponents").label()),
        confidence_(settings.number("confidence")),
        may_stop_early_(settings.has("precision")),
        trial_(trial),
        milestones_(milestones),
        score_(trial, milestones.back()) {}

  void summary(Results& results, const std::string& stop_reason) const {
    Table& table =
        results.table("summary", {"strategy", option_column("opponents", kHidden),
                                  option_column("players", kHidden), games_column(kPlain),
                                  hidden("wins"), as_percent("win_rate"), hidden("std_error"),
                                  as_percent("ci_low"), as_percent("ci_high"), "mean_cards_left",
                                  "mean_passes", hidden("stop_reason")});
    for (std::size_t i = 0; i < names_.size(); ++i) {
      const Estimate rate = win_rate(score_, i);
      table.add({names_[i], opponents_, trial_.rules.players, score_.games(), score_.wins(i),
                 rate.value, rate.std_error, rate.low, rate.high, score_.mean_cards_left(i),
                 score_.mean_passes(i), stop_reason});
    }
  }

  void seats(Results& results) const {
    Table& table = results.table("seats",
                                 {"strategy", "seat", "games", "wins", "win_rate", "ci_low",
                                  "ci_high", option_column("players")},
                                 0);
    for (std::size_t i = 0; i < names_.size(); ++i) {
      for (int seat = 0; seat < trial_.rules.players; ++seat) {
        const std::uint64_t games = score_.games_in(seat);
        const std::uint64_t wins = score_.wins_in(i, seat);
        const Estimate rate = estimate_rate(wins, games, confidence_);
        table.add({names_[i], seat + 1, games, wins, rate.value, rate.low, rate.high,
                   trial_.rules.players});
      }
    }
  }

  void convergence(Results& results) const {
    Table& table = results.table(
        "convergence",
        {"strategy", "games", "win_rate", "ci_low", "ci_high", option_column("players")}, 0);
    for (std::size_t i = 0; i < names_.size(); ++i) {
      for (const Milestone& milestone : milestones_) {
        const Estimate rate = win_rate(TrialScore(trial_, milestone), i);
        table.add(
            {names_[i], milestone.items, rate.value, rate.low, rate.high, trial_.rules.players});
      }
    }
  }

  /// Each strategy is compared with every one listed before it.
  void pairs(Results& results) const {
    Table& table = results.table(
        "pairs", {"strategy", "baseline", games_column(kHidden), as_percent("difference"),
                  hidden("std_error"), as_percent("ci_low"), as_percent("ci_high"), "p_value",
                  option_column("players", kHidden)});
    std::vector<Row> rows;
    std::vector<double> p_values;
    for (std::size_t i = 0; i < names_.size(); ++i) {
      for (std::size_t baseline = 0; baseline < i; ++baseline) {
        const PairedWins wins = score_.pair(i, baseline);
        const Estimate gap = estimate_difference(wins, confidence_);
        rows.push_back(
            {names_[i], names_[baseline], wins.games, gap.value, gap.std_error, gap.low, gap.high});
        p_values.push_back(paired_p_value(wins));
      }
    }
    p_values = holm_adjusted(p_values);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      rows[i].emplace_back(p_values[i]);
      rows[i].emplace_back(trial_.rules.players);
      table.add(rows[i]);
    }
  }

  std::string finding() const {
    const auto losses = [&](std::size_t i) { return score_.games() - score_.wins(i); };
    const std::size_t best = order_by(names_.size(), losses).front();
    const Estimate rate = win_rate(score_, best);
    return fmt::format("{} wins {}{} against {} ({:g}% interval: {} to {}).", names_[best],
                       names_.size() > 1 ? "most often, " : "", percent(rate.value), opponents_,
                       100 * confidence_, percent(rate.low), percent(rate.high));
  }

 private:
  Column games_column(Look look) const {
    return may_stop_early_ ? Column("games", look) : option_column("games", look);
  }

  Estimate win_rate(const TrialScore& score, std::size_t contestant) const {
    return estimate_rate(score.wins(contestant), score.games(), confidence_);
  }

  std::vector<std::string> names_;
  std::string opponents_;
  double confidence_;
  bool may_stop_early_;
  const Trial& trial_;
  const Milestones& milestones_;
  TrialScore score_;
};

/// Turns a trial's records into the rows of the `games` table.
auto game_logger(const Settings& settings, int players, Results& results) {
  constexpr std::size_t kRowsShown = 10;
  Table& table = results.table("games",
                               {"game", "strategy", "seat", "winner", "won", "cards_left",
                                "passes_made", option_column("players", kHidden)},
                               kRowsShown);
  return [&table, players, names = strategy_labels(settings, "strategy"),
          row = std::uint64_t{0}](std::span<const std::uint64_t> records) mutable {
    for (const std::uint64_t packed : records) {
      const GameRecord record = GameRecord::unpack(packed);
      const std::uint64_t game = row / names.size();
      table.add({game, names[row++ % names.size()], game % players + 1, record.winner + 1,
                 record.cards_left == 0, record.cards_left, record.passes, players});
    }
    return true;
  };
}

void simulate(const Settings& settings, Environment& environment, Driver& driver,
              Results& results) {
  Trial trial = trial_from(settings, bot_options_from(settings, environment, &results));
  trial.logs_games = settings.is_on("log_games");
  Work work = settings.text("engine") == "gpu" ? gpu_trial_work(trial, games_cap(settings))
                                               : trial_work(trial, games_cap(settings));
  if (trial.logs_games) work.consume = game_logger(settings, trial.rules.players, results);
  if (settings.has("precision")) {
    work.is_settled = [&](const Milestone& milestone) {
      return is_precise(settings, {trial, milestone});
    };
  }

  const Milestones milestones = driver.run(work);
  const Tabulator tabulator(settings, trial, milestones);
  tabulator.summary(results, explain_stop(settings, {trial, milestones.back()}, results));
  tabulator.seats(results);
  tabulator.convergence(results);
  tabulator.pairs(results);
  results.finding(tabulator.finding());
}

/// The trial is made once to check it, and again to run it, so that a large grid holds only one.
Job prepare_simulate(const Settings& settings, Environment& environment) {
  const std::uint64_t cap = games_cap(settings);
  if (settings.has("precision") && settings.count("min_games") > cap) {
    settings.refuse("min_games", fmt::format("{} is above the cap of {} games; lower it",
                                             settings.text("min_games"), cap));
  }
  const std::uint64_t games =
      cap * trial_from(settings, bot_options_from(settings, environment)).contestants.size();
  check_gpu(settings);
  return {(settings.has("precision") ? "up to " : "") + with_commas(games) + " games",
          std::bind_front(simulate, settings, std::ref(environment))};
}

}  // namespace

StudyKind sevens_simulate() {
  return {
      .name = "sevens.simulate",
      .summary = "Measure strategies' win rates, all on the same deals",
      .example = "playout sevens simulate --strategy lanes,first --games 1e7",
      .options = with_bot_options(with_rule_options({
          {"strategy",
           "the strategies to measure, such as lanes,learned (`playout sevens strategies` "
           "lists them); may be repeated",
           strategy_list_type(), "random,first,farthest,lanes"},
          opponents_option(),
          {.name = "games",
           .help = "games for each strategy, such as 1000000 or 1e6 (default: 1M); with precision, "
                   "the cap (default: 10G)",
           .type = count_type(1, kMostGames),
           .effect = Effect::kExtent,
           .aliases = {"max-games"}},
          {"precision", "stop once every win rate's interval has this half-width, such as 0.0005",
           number_type(0, 0.5), kNoDefault, Effect::kResults, kLeavesTallies},
          {"min_games", "with precision, the games to play before it may stop",
           count_type(1, kMostGames), "100", Effect::kRows, kLeavesTallies},
          deal_option("play this one deal in every game: the hands in playing order"),
          {"log_games", "write the table `games`, with a row for each game of each strategy",
           switch_type(), kNoDefault, Effect::kRows},
          confidence_option(),
          engine_option_with_gpu(),
          seed_option(),
      })),
      .tables = {"summary", "seats", "convergence", "pairs", "games"},
      .prepare = prepare_simulate,
      .label_values = label_strategies};
}

}  // namespace playout
