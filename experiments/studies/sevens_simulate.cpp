#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/bots/bot_names.hpp"
#include "experiments/bots/strategy_names.hpp"
#include "experiments/output/terminal_table.hpp"
#include "experiments/studies/sevens_gpu.hpp"
#include "experiments/studies/sevens_options.hpp"
#include "experiments/studies/study.hpp"

namespace playout {
namespace {

using enum Look;

constexpr std::uint64_t kUsualGames = 1'000'000;
constexpr std::uint64_t kUsualCap = 10'000'000'000;

/// When a run ends: after a number of games, or sooner once every win rate is precise enough.
class StoppingRule {
 public:
  explicit StoppingRule(const Settings& settings) : settings_(settings) {}

  bool seeks_precision() const { return settings_.has("precision"); }

  std::uint64_t most_games() const {
    if (settings_.has("games")) return settings_.count("games");
    return seeks_precision() ? kUsualCap : kUsualGames;
  }

  bool is_met(const TrialScore& score) const {
    return seeks_precision() && score.games() >= settings_.count("min_games") &&
           widest_half_width(score) <= settings_.number("precision");
  }

  std::string reason(const TrialScore& score) const {
    if (!seeks_precision()) return "games";
    return is_met(score) ? "precision" : "cap";
  }

  std::string explanation(const TrialScore& score) const {
    const std::string games = with_commas(score.games());
    const std::string target = percent(settings_.number("precision"));
    if (is_met(score)) {
      return fmt::format("Stopped at {} games, with every win rate within ±{}.", games, target);
    }
    return fmt::format(
        "Stopped at the cap of {} games, with win rates within ±{} where ±{} was asked for; "
        "raise games to go on.",
        games, percent(widest_half_width(score)), target);
  }

 private:
  double widest_half_width(const TrialScore& score) const {
    double widest = 0;
    for (std::size_t i = 0; i < settings_.list("strategy").size(); ++i) {
      const Estimate rate =
          estimate_rate(score.wins(i), score.games(), settings_.number("confidence"));
      widest = std::max(widest, (rate.high - rate.low) / 2);
    }
    return widest;
  }

  const Settings& settings_;
};

/// Turns a finished trial into its tables.
class Tabulator {
 public:
  Tabulator(const Settings& settings, const Trial& trial, const Milestones& milestones)
      : names_(strategy_labels(settings.list("strategy"))),
        opponents_(opponents_label(settings.text("opponents"))),
        confidence_(settings.number("confidence")),
        trial_(trial),
        milestones_(milestones),
        score_(trial, milestones.back()) {}

  void summary(Results& results, const std::string& stop_reason) const {
    Table& table = results.table("summary", {"strategy",
                                             {"opponents", kHidden},
                                             {"players", kHidden},
                                             "games",
                                             {"wins", kHidden},
                                             {"win_rate", kPercent},
                                             {"std_error", kHidden},
                                             {"ci_low", kPercent},
                                             {"ci_high", kPercent},
                                             "mean_cards_left",
                                             "mean_passes",
                                             {"stop_reason", kHidden}});
    for (std::size_t i = 0; i < names_.size(); ++i) {
      const Estimate rate = win_rate(score_, i);
      table.add({names_[i], opponents_, trial_.rules.players, score_.games(), score_.wins(i),
                 rate.value, rate.std_error, rate.low, rate.high, score_.mean_cards_left(i),
                 score_.mean_passes(i), stop_reason});
    }
  }

  void seats(Results& results) const {
    Table& table = results.table(
        "seats", {"strategy", "seat", "games", "wins", "win_rate", "ci_low", "ci_high", "players"},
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
        "convergence", {"strategy", "games", "win_rate", "ci_low", "ci_high", "players"}, 0);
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
    Table& table = results.table("pairs", {"strategy",
                                           "baseline",
                                           {"games", kHidden},
                                           {"difference", kPercent},
                                           {"std_error", kHidden},
                                           {"ci_low", kPercent},
                                           {"ci_high", kPercent},
                                           "p_value",
                                           {"players", kHidden}});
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
    std::size_t best = 0;
    for (std::size_t i = 0; i < names_.size(); ++i) {
      if (score_.wins(i) > score_.wins(best)) best = i;
    }
    const Estimate rate = win_rate(score_, best);
    return fmt::format("{} wins {}{} against {} ({:g}% interval: {} to {}).", names_[best],
                       names_.size() > 1 ? "most often, " : "", percent(rate.value), opponents_,
                       100 * confidence_, percent(rate.low), percent(rate.high));
  }

 private:
  Estimate win_rate(const TrialScore& score, std::size_t contestant) const {
    return estimate_rate(score.wins(contestant), score.games(), confidence_);
  }

  std::vector<std::string> names_;
  std::string opponents_;
  double confidence_;
  const Trial& trial_;
  const Milestones& milestones_;
  TrialScore score_;
};

/// Turns a trial's records into the rows of the `games` table.
auto game_logger(const Settings& settings, int players, Results& results) {
  constexpr std::size_t kRowsShown = 10;
  Table& table = results.table("games",
                               {"game",
                                "strategy",
                                "seat",
                                "winner",
                                "won",
                                "cards_left",
                                "passes_made",
                                {"players", kHidden}},
                               kRowsShown);
  return [&table, players, names = strategy_labels(settings.list("strategy")),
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

void simulate(const Settings& settings, Driver& driver, Results& results) {
  Trial trial = trial_from(settings, "strategy", &results);
  trial.logs_games = settings.is_on("log_games");
  const StoppingRule rule(settings);
  Work work = settings.text("engine") == "gpu" ? gpu_trial_work(trial, rule.most_games())
                                               : trial_work(trial, rule.most_games());
  if (trial.logs_games) work.consume = game_logger(settings, trial.rules.players, results);
  if (rule.seeks_precision()) {
    work.is_settled = [&](const Milestone& milestone) { return rule.is_met({trial, milestone}); };
  }

  const Milestones milestones = driver.run(work);
  const TrialScore score(trial, milestones.back());
  const Tabulator tabulator(settings, trial, milestones);
  tabulator.summary(results, rule.reason(score));
  tabulator.seats(results);
  tabulator.convergence(results);
  tabulator.pairs(results);
  if (rule.seeks_precision()) results.finding(rule.explanation(score));
  results.finding(tabulator.finding());
}

/// The trial is made once to check it, and again to run it, so that a large grid holds only one.
Job prepare(const Settings& settings) {
  const StoppingRule rule(settings);
  if (rule.seeks_precision() && settings.count("min_games") > rule.most_games()) {
    settings.refuse("min_games", fmt::format("{} is above the cap of {} games; lower it",
                                             settings.text("min_games"), rule.most_games()));
  }
  const std::uint64_t games =
      rule.most_games() * trial_from(settings, "strategy").contestants.size();
  check_gpu(settings);
  return {(rule.seeks_precision() ? "up to " : "") + with_commas(games) + " games",
          std::bind_front(simulate, settings)};
}

}  // namespace

StudyKind sevens_simulate() {
  return {
      .name = "sevens.simulate",
      .summary = "Measure strategies' win rates, all on the same deals",
      .example = "playout sevens simulate --strategy lanes,first --games 1e7",
      .options = with_bot_options(with_rule_options({
          {.name = "strategy",
           .help = "the strategies to measure, such as lanes,learned (`playout sevens strategies` "
                   "lists them); may be repeated",
           .type = strategy_list_type(),
           .fallback = "random,first,farthest,lanes"},
          opponents_option(),
          {.name = "games",
           .help = "games for each strategy, such as 1000000 or 1e6 (default: 1M); with precision, "
                   "the cap (default: 10G)",
           .type = count_type(1, kMostGames),
           .effect = Effect::kExtent,
           .aliases = {"max-games"}},
          {"precision", "stop once every win rate's interval has this half-width, such as 0.0005",
           number_type(0, 0.5)},
          {.name = "min_games",
           .help = "with precision, the games to play before it may stop",
           .type = count_type(1, kMostGames),
           .fallback = "100",
           .effect = Effect::kRows},
          deal_option("play this one deal in every game: the hands in playing order"),
          {.name = "log_games",
           .help = "write the table `games`, with a row for each game of each strategy",
           .type = switch_type(),
           .effect = Effect::kRows},
          confidence_option(),
          engine_option_with_gpu(),
          seed_option(),
      })),
      .tables = {"summary", "seats", "convergence", "pairs", "games"},
      .prepare = prepare};
}

}  // namespace playout
