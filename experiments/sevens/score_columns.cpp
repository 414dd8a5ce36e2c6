#include "experiments/sevens/score_columns.hpp"

#include <fmt/core.h>

#include "experiments/table/text_table.hpp"

namespace playout {

ScoreColumns::ScoreColumns(const Settings& settings, const Results& results)
    : Scale{compares_means(rules_from(settings)), settings.number("confidence")},
      has_mean_(results.any_point(
          [](const Settings& point) { return compares_means(rules_from(point)); })),
      unit_(settings.text("objective")) {}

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

Row ScoreColumns::row(Row before, const Sample& sample, Parts parts, const Row& after) const {
  const Estimate compared = estimate(sample);
  if (parts.wins) before.emplace_back(sample.wins);
  before.emplace_back(static_cast<double>(sample.wins) / static_cast<double>(sample.games));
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

std::string ScoreColumns::text(double value) const {
  return is_mean ? fmt::format("{:.3f} {}", value, unit_) : percent(value);
}

std::string ScoreColumns::interval(const Estimate& estimate) const {
  return fmt::format("({:g}% interval: {} to {})", 100 * confidence,
                     is_mean ? fmt::format("{:.3f}", estimate.low) : percent(estimate.low),
                     is_mean ? fmt::format("{:.3f}", estimate.high) : percent(estimate.high));
}

void check_rate_margin(const Settings& settings, std::string_view key) {
  if (!settings.has(key) || compares_means(rules_from(settings))) return;
  settings.read(key, [](const std::string& text) { return number_type(0, 0.5).parse(text, {}); });
}

}  // namespace playout
