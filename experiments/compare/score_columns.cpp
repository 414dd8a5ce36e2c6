#include "experiments/compare/score_columns.hpp"

#include <fmt/core.h>

#include "experiments/table/text_table.hpp"

namespace playout {

ScoreColumns::ScoreColumns(Scoring scoring, const Settings& settings, const Results& results)
    : Scale(scoring.scale(settings.number("confidence"))),
      scoring_(std::move(scoring)),
      has_mean_(!is_rate || results.values_of("objective").size() > 1) {}

std::vector<Column> ScoreColumns::columns(std::vector<Column> before, Parts parts,
                                          const std::vector<Column>& after) const {
  if (parts.wins) before.push_back(hidden("wins"));
  before.push_back(as_percent("win_rate"));
  if (has_mean_) before.emplace_back("mean");
  if (parts.std_error) before.push_back(hidden("std_error"));
  append_all(before, {column("ci_low"), column("ci_high")});
  append_all(before, after);
  return before;
}

Row ScoreColumns::row(Row before, const Score& score, Parts parts, const Row& after) const {
  const Estimate compared = estimate(score.objective);
  if (score.win.games != score.objective.games) {
    before.resize(before.size() + (parts.wins ? 2 : 1));
  } else {
    if (parts.wins) before.emplace_back(score.sole_wins);
    before.emplace_back(score.win.mean());
  }
  if (has_mean_) before.emplace_back(compared.value);
  if (parts.std_error) before.emplace_back(compared.std_error);
  append_all(before, {compared.low, compared.high});
  append_all(before, after);
  return before;
}

Row ScoreColumns::empty_row(Row before, const Row& after) const {
  before.emplace_back(0);
  before.resize(before.size() + (has_mean_ ? 4 : 3));
  append_all(before, after);
  return before;
}

std::string ScoreColumns::number(double value) const {
  return is_rate ? percent(value) : fmt::format("{:.3f}", value);
}

std::string ScoreColumns::text(double value) const {
  return number(value) + (scoring_.noun.empty() ? "" : " " + scoring_.noun);
}

std::string ScoreColumns::interval(const Estimate& estimate) const {
  return fmt::format("({:g}% interval: {} to {})", 100 * confidence, number(estimate.low),
                     number(estimate.high));
}

void check_rate_margin(const Scoring& scoring, const Settings& settings, std::string_view key) {
  if (!settings.has(key) || scoring.objective != 0) return;
  settings.read(key, [](const std::string& text) { return number_type(0, 0.5).parse(text, {}); });
}

}  // namespace playout
