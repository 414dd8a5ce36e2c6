#include "experiments/compare/trial_tables.hpp"

namespace playout {
namespace {

/// The indices of the measures that have a column in `seats` if `is_by_seat`, and otherwise in
/// `summary`.
std::vector<std::size_t> shown_measures(const Scoring& scoring, bool is_by_seat) {
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < scoring.measures.size(); ++place) {
    const Measure& measure = scoring.measures[place];
    if (!measure.column.name.empty() && (measure.is_by_seat || !is_by_seat))
      places.push_back(place);
  }
  return places;
}

std::vector<Column> columns_of(const Scoring& scoring, const std::vector<std::size_t>& places) {
  return list_of(places, [&](std::size_t place) { return scoring.measures[place].column; });
}

}  // namespace

std::vector<Column> pair_columns(const std::string& noun, const Column& games,
                                 const ScoreColumns& score) {
  return {noun,
          "baseline",
          games,
          score.column("difference"),
          hidden("std_error"),
          score.column("ci_low"),
          score.column("ci_high"),
          {"p_value", Look::kPValue}};
}

std::vector<Row> pair_rows(const std::vector<PairedComparison>& comparisons, const Scale& scale) {
  const std::vector<double> p_values = holm_adjusted(list_of(
      comparisons, [&](const PairedComparison& pair) { return scale.p_value(pair.sample); }));
  std::vector<Row> rows;
  for (const auto& [name, baseline, sample] : comparisons) {
    const Estimate gap = scale.difference(sample);
    rows.push_back({name, baseline, sample.games, gap.value, gap.std_error, gap.low, gap.high,
                    p_values[rows.size()]});
  }
  return rows;
}

TrialTables::TrialTables(const Settings& settings, const std::vector<StrategyName>& contestants,
                         Game& game, const Trial& trial, const Milestones& milestones,
                         Results& results)
    : names_(list_of(contestants, &StrategyName::label)),
      parameters_(contestants, game),
      opponents_(settings.at("opponents").label()),
      columns_(game.scoring(), settings, results),
      played_as_asked_(
          !settings.has("precision") &&
          (!settings.has("games") || settings.count("games") == milestones.back().items)),
      trial_(trial),
      seats_(game.seats()),
      milestones_(milestones),
      scores_(trial.scores(milestones.back().tally)),
      results_(results) {}

void TrialTables::summary(const std::string& stop_reason) const {
  constexpr ScoreColumns::Parts kParts{.std_error = true};
  const Scoring scoring = trial_.game->scoring();
  const std::vector<std::size_t> shown = shown_measures(scoring, false);
  std::vector<Column> last = columns_of(scoring, shown);
  const std::size_t stop = std::min(scoring.columns_before_stop_reason, last.size());
  last.insert(last.begin() + static_cast<std::ptrdiff_t>(stop), hidden("stop_reason"));
  Table& table = results_.table(
      "summary", parameters_.after(columns_.columns(
                     {"strategy", option_column("opponents", Look::kHidden),
                      option_column("players", Look::kHidden), games_column(Look::kPlain)},
                     kParts, last)));
  for (std::size_t i = 0; i < names_.size(); ++i) {
    Row row = columns_.row({names_[i], opponents_, seats_, milestones_.back().items}, scores_.of(i),
                           kParts);
    Row cells = list_of(shown, [&](std::size_t measure) { return scores_.cell(i, measure); });
    cells.insert(cells.begin() + static_cast<std::ptrdiff_t>(stop), stop_reason);
    append_all(row, cells);
    table.add(parameters_.after(row, i));
  }
  for (const std::string& warning : scores_.warnings(names_.size())) results_.warning(warning);
}

void TrialTables::seats() const {
  const Scoring scoring = trial_.game->scoring();
  const std::vector<std::size_t> shown = shown_measures(scoring, true);
  std::vector<Column> last = columns_of(scoring, shown);
  last.push_back(option_column("players", Look::kHidden));
  // The table is printed only if it has columns for the game's own measures.
  Table& table = results_.table(
      "seats", parameters_.after(columns_.columns({"strategy", "seat", "games"}, {}, last)),
      shown.empty() ? 0 : kScreenful);
  for (std::size_t i = 0; i < names_.size(); ++i) {
    for (int seat = 0; seat < seats_; ++seat) {
      const Score score = scores_.of(i, seat);
      Row cells = list_of(shown, [&](std::size_t place) { return scores_.cell(i, place, seat); });
      cells.emplace_back(seats_);
      table.add(parameters_.after(
          columns_.row({names_[i], seat + 1, score.win.games}, score, {}, cells), i));
    }
  }
}

void TrialTables::convergence() const {
  constexpr ScoreColumns::Parts kParts{.wins = false};
  Table& table = results_.table("convergence",
                                parameters_.after(columns_.columns({"strategy", "games"}, kParts,
                                                                   {option_column("players")})),
                                0);
  for (std::size_t i = 0; i < names_.size(); ++i) {
    for (const auto& [games, tally] : milestones_) {
      table.add(parameters_.after(
          columns_.row({names_[i], games}, trial_.scores(tally).of(i), kParts, {seats_}), i));
    }
  }
}

void TrialTables::pairs() const {
  std::vector<PairedComparison> comparisons;
  for (std::size_t i = 0; i < names_.size(); ++i) {
    for (std::size_t baseline = 0; baseline < i; ++baseline) {
      comparisons.push_back({names_[i], names_[baseline], scores_.pair(i, baseline)});
    }
  }
  std::vector<Column> columns = pair_columns("strategy", games_column(Look::kHidden), columns_);
  columns.push_back(option_column("players", Look::kHidden));
  Table& table = results_.table("pairs", columns);
  for (Row& row : pair_rows(comparisons, columns_)) {
    row.emplace_back(seats_);
    table.add(row);
  }
}

void TrialTables::groups() const {
  Table& table = results_.table(
      "groups", parameters_.after(columns_.columns({"strategy", "by", "value", "games"}, {},
                                                   {option_column("players", Look::kHidden)})));
  for (std::size_t i = 0; i < names_.size(); ++i) {
    for (const Grouping& grouping : trial_.groupings) {
      const Scores scores(trial_.game->scoring(), milestones_.back().tally, grouping);
      for (std::size_t group = 0; group < grouping.groups; ++group) {
        const Score score = scores.of(i, group);
        if (score.win.games == 0) continue;
        const Row start = {names_[i], grouping.name, static_cast<int>(group), score.win.games};
        table.add(parameters_.after(columns_.row(start, score, {}, {seats_}), i));
      }
    }
  }
}

Column TrialTables::games_column(Look look) const {
  return played_as_asked_ ? option_column("games", look) : Column("games", look);
}

}  // namespace playout
