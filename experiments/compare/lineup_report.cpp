// What a tournament's line-ups show: their table, an equilibrium, and cycles.
#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "experiments/compare/lineups.hpp"
#include "experiments/stats/cycles.hpp"
#include "experiments/stats/equilibrium.hpp"
#include "experiments/table/text_table.hpp"

namespace playout {
namespace {

class LineupReport {
 public:
  LineupReport(const std::vector<std::string>& names, const std::vector<LineupScore>& scores,
               const ScoreColumns& columns, Results& results)
      : names_(names), scores_(scores), columns_(columns), results_(results) {
    for (const auto& [strategy, others, score] : scores) {
      payoffs_.push_back({strategy, others, -columns.cost(score.objective)});
      range_ = std::max(range_, columns.range(score.objective));
    }
    const auto [lowest, highest] = std::ranges::minmax(list_of(payoffs_, &Payoff::value));
    range_ = std::max(range_, highest - lowest);
  }

  void lineups(std::uint64_t games) const {
    constexpr ScoreColumns::Parts kParts{.wins = false};
    Table& table =
        results_.table("lineups", columns_.columns({"strategy", "against", "games"}, kParts));
    for (const auto& [strategy, others, score] : scores_) {
      const std::string against = join(list_of(others, [&](int i) { return names_[i]; }), "+");
      table.add(columns_.row({names_[strategy], against, games}, score, kParts));
    }
  }

  void equilibrium() const {
    const Equilibrium found = find_equilibrium(static_cast<int>(names_.size()), payoffs_);
    const std::vector<Expected> expected = against(found.weights, columns_.confidence);
    const std::vector<double> gain_highs = gain_bounds(found);
    Table& table = results_.table(
        "equilibrium", columns_.columns({"strategy", as_percent("weight")}, {.wins = false},
                                        {columns_.column("gain"), columns_.column("gain_high")}));
    const double least = columns_.is_rate ? 0 : columns_.least;
    const double most = columns_.is_rate ? 1 : HUGE_VAL;
    for (std::size_t i = 0; i < names_.size(); ++i) {
      const auto [win_rate, mean, margin] = expected[i];
      Row row = {names_[i], found.weights[i], win_rate};
      if (columns_.has_mean()) row.emplace_back(mean);
      append_all(row, {std::max(mean - margin, least), std::min(mean + margin, most),
                       found.gains[i], gain_highs[i]});
      table.add(row);
    }
    results_.finding(advice(found));
    results_.finding(gain_sentence(found.gains, gain_highs));
  }

  void cycles() const {
    const std::vector<Cycle> found = find_cycles(who_beats_whom());
    if (found.empty() && names_.size() > 2)
      results_.finding("These games show no cycle such as \"A beats B, B beats C and C beats A\".");
    for (const Cycle& cycle : found) {
      std::vector<std::string> steps;
      steps.reserve(cycle.size());
      for (std::size_t i = 0; i < cycle.size(); ++i)
        steps.push_back(names_[cycle[i]] + " beats " + names_[cycle[(i + 1) % cycle.size()]]);
      results_.finding("There is a cycle: " + in_words(steps) + ".");
    }
  }

 private:
  /// What a strategy can expect against players who draw their strategies by some weights.
  struct Expected {
    double win_rate = 0;
    double mean = 0;
    /// The half-width of the mean's interval.
    double margin = 0;
  };

  /// "a, b and c".
  static std::string in_words(std::vector<std::string> items) {
    const std::string last = items.back();
    items.pop_back();
    return items.empty() ? last : join(items, ", ") + " and " + last;
  }

  /// The confidence that each of so many one-sided claims needs for its two-sided interval, so that
  /// all of the claims hold together at the study's confidence (Bonferroni).
  double confidence_for(std::size_t claims) const {
    return 1 - 2 * (1 - columns_.confidence) / static_cast<double>(claims);
  }

  /// The half-width of an interval for one mean, or NaN after a single game. It allows for rare
  /// outcomes, so a few games that happened to end alike prove nothing.
  double margin_of(const LineupScore& of, double confidence) const {
    const Estimate mean = Scale{confidence}.difference({of.score.objective, false, range_});
    return mean.high - mean.value;
  }

  /// A strategy's rows come from different line-ups, so their errors are independent.
  std::vector<Expected> against(const std::vector<double>& weights, double confidence) const {
    std::vector<Expected> expected(names_.size());
    for (const LineupScore& row : scores_) {
      const double chance = chance_of_meeting(row.others, weights);
      if (chance == 0) continue;
      Expected& own = expected[row.strategy];
      own.win_rate += chance * row.score.win.mean();
      own.mean += chance * row.score.objective.mean();
      own.margin = std::hypot(own.margin, chance * margin_of(row, confidence));
    }
    // In a zero-sum game, rounding would show a mean of 0 as something like 1.7e-16.
    for (Expected& own : expected) {
      if (std::abs(own.mean) < 1e-12 * range_) own.mean = 0;
    }
    return expected;
  }

  /// Upper bounds on the true gains, which all hold together. Two strategies' errors may come from
  /// the same games, so their margins are added in full.
  std::vector<double> gain_bounds(const Equilibrium& found) const {
    const std::vector<Expected> expected = against(found.weights, confidence_for(names_.size()));
    std::vector<double> bounds = found.gains;
    for (std::size_t i = 0; i < bounds.size(); ++i) {
      for (std::size_t other = 0; other < bounds.size(); ++other) {
        if (other == i || found.weights[other] == 0) continue;
        bounds[i] += found.weights[other] * (expected[i].margin + expected[other].margin);
      }
    }
    return bounds;
  }

  std::string advice(const Equilibrium& found) const {
    std::vector<std::string> choices;
    for (std::size_t i = 0; i < names_.size(); ++i) {
      const double weight = found.weights[i];
      if (weight == 1) choices.push_back(names_[i] + " in every game");
      if (weight > 0 && weight < 1)
        choices.push_back(names_[i] + " in " + percent(weight) +
                          (choices.empty() ? " of games" : ""));
    }
    std::string which = found.has_others ? "one of several equilibria" : "the equilibrium";
    if (std::ranges::max(found.gains) > 0) which = "an approximate equilibrium";
    return fmt::format("In {}, each player picks {}.", which, in_words(choices));
  }

  std::string gain_sentence(const std::vector<double>& gains,
                            const std::vector<double>& bounds) const {
    const double gain = std::ranges::max(gains);
    std::string sentence =
        gain > 0 ? "The most that a strategy gained by leaving it is " + columns_.text(gain) + "."
                 : "No strategy gained by leaving it in these games.";
    if (std::ranges::any_of(bounds, [](double bound) { return std::isnan(bound); }))
      return sentence;
    const double bound = std::ranges::max(bounds);
    return fmt::format("{} With {:g}% confidence, {}.", sentence, 100 * columns_.confidence,
                       bound > 0 ? "the true gain is at most " + columns_.text(bound)
                                 : "none would gain in the long run either");
  }

  const LineupScore& row_of(int strategy, int own_seats, int rival, int rival_seats) const {
    std::vector<int> others(own_seats - 1, strategy);
    others.insert(rival < strategy ? others.begin() : others.end(), rival_seats, rival);
    return *std::ranges::find_if(scores_, [&](const LineupScore& row) {
      return row.strategy == strategy && row.others == others;
    });
  }

  /// A strategy beats a rival if its seats do better than the rival's, on average over the line-ups
  /// that have just those two, and by more than chance explains.
  std::vector<std::vector<bool>> who_beats_whom() const {
    const auto count = static_cast<int>(names_.size());
    const int seats = static_cast<int>(scores_.front().others.size()) + 1;
    const double confidence = confidence_for(count * (count - 1));
    std::vector beats(count, std::vector<bool>(count));
    for (int first = 0; first < count; ++first) {
      for (int second = 0; second < first; ++second) {
        double lead = 0;
        double margin = 0;
        for (int taken = 1; taken < seats; ++taken) {
          const LineupScore& own = row_of(first, taken, second, seats - taken);
          const LineupScore& rival = row_of(second, seats - taken, first, taken);
          lead += columns_.cost(rival.score.objective) - columns_.cost(own.score.objective);
          margin = std::hypot(margin, margin_of(own, confidence) + margin_of(rival, confidence));
        }
        beats[first][second] = lead > margin;
        beats[second][first] = -lead > margin;
      }
    }
    return beats;
  }

  const std::vector<std::string>& names_;
  const std::vector<LineupScore>& scores_;
  const ScoreColumns& columns_;
  Results& results_;
  std::vector<Payoff> payoffs_;
  /// About how far apart the objective's values are, over all the line-ups.
  double range_ = 0;
};

}  // namespace

void report_lineups(const std::vector<std::string>& names, const std::vector<LineupScore>& scores,
                    std::uint64_t games, const ScoreColumns& columns, Results& results) {
  const LineupReport report(names, scores, columns, results);
  report.lineups(games);
  report.equilibrium();
  report.cycles();
}

}  // namespace playout
