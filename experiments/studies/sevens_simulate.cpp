#include <fmt/core.h>

#include "experiments/bots/strategy_names.hpp"
#include "experiments/output/terminal_table.hpp"
#include "experiments/studies/sevens_options.hpp"
#include "experiments/studies/study.hpp"
#include "sim/text.hpp"

namespace playout {
namespace {

using enum Look;

/// Turns a finished trial into its tables.
class Tabulator {
 public:
  Tabulator(const Settings& settings, const Trial& trial, const Milestones& milestones)
      : names_(settings.list("strategy")),
        opponents_(settings.text("opponents")),
        confidence_(settings.number("confidence")),
        trial_(trial),
        milestones_(milestones),
        score_(trial, milestones.back()) {}

  void summary(Results& results) const {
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
                                             "mean_passes"});
    for (std::size_t i = 0; i < names_.size(); ++i) {
      const Estimate rate = win_rate(score_, i);
      table.add({names_[i], opponents_, trial_.rules.players, score_.games(), score_.wins(i),
                 rate.value, rate.std_error, rate.low, rate.high, score_.mean_cards_left(i),
                 score_.mean_passes(i)});
    }
  }

  void seats(Results& results) const {
    Table& table = results.table(
        "seats", {"strategy", "seat", "games", "wins", "win_rate", "ci_low", "ci_high"}, 0);
    for (std::size_t i = 0; i < names_.size(); ++i) {
      for (int seat = 0; seat < trial_.rules.players; ++seat) {
        const std::uint64_t games = score_.games_in(seat);
        const std::uint64_t wins = score_.wins_in(i, seat);
        const Estimate rate = estimate_rate(wins, games, confidence_);
        table.add({names_[i], seat + 1, games, wins, rate.value, rate.low, rate.high});
      }
    }
  }

  void convergence(Results& results) const {
    Table& table =
        results.table("convergence", {"strategy", "games", "win_rate", "ci_low", "ci_high"}, 0);
    for (std::size_t i = 0; i < names_.size(); ++i) {
      for (const Milestone& milestone : milestones_) {
        const Estimate rate = win_rate(TrialScore(trial_, milestone), i);
        table.add({names_[i], milestone.items, rate.value, rate.low, rate.high});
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
                                           "p_value"});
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

  const std::vector<std::string>& names_;
  const std::string& opponents_;
  double confidence_;
  const Trial& trial_;
  const Milestones& milestones_;
  TrialScore score_;
};

void simulate(const Settings& settings, Driver& driver, Results& results) {
  const Trial trial = trial_from(settings, "strategy");
  const Milestones milestones = driver.run(trial_work(trial, settings.count("games")));
  const Tabulator tabulator(settings, trial, milestones);
  tabulator.summary(results);
  tabulator.seats(results);
  tabulator.convergence(results);
  tabulator.pairs(results);
  results.finding(tabulator.finding());
}

/// The trial is made once to check it, and again to run it, so that a large grid holds only one.
Job prepare(const Settings& settings) {
  const std::uint64_t games =
      settings.count("games") * trial_from(settings, "strategy").contestants.size();
  return {with_commas(games) + " games", std::bind_front(simulate, settings)};
}

}  // namespace

StudyKind sevens_simulate() {
  return {.name = "sevens.simulate",
          .summary = "Measure strategies' win rates, all on the same deals",
          .example = "playout sevens simulate --strategy lanes,first --games 1e7",
          .options = with_rule_options({
              {.name = "strategy",
               .help = "the strategies to measure, such as random, first, farthest and lanes; may "
                       "be repeated",
               .type = strategy_list_type(),
               .fallback = "random,first,farthest,lanes"},
              opponents_option(),
              {.name = "games",
               .help = "games for each strategy, such as 1000000, 1e6 or 1M",
               .type = count_type(1, kMostGames),
               .fallback = "1M",
               .effect = Effect::kExtent},
              confidence_option(),
              engine_option(),
              seed_option(),
          }),
          .tables = {"summary", "seats", "convergence", "pairs"},
          .prepare = prepare};
}

}  // namespace playout
