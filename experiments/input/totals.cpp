#include "experiments/input/totals.hpp"

#include <algorithm>
#include <climits>
#include <cmath>
#include <optional>
#include <string_view>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "experiments/input/cells.hpp"

namespace playout::input {
namespace {

enum class Label { kNone, kSum, kAverage };

bool is_text(const std::string& cell) { return !cell.empty() && (cell[0] < '0' || cell[0] > '9'); }

Label label_of(std::span<const std::string> cells) {
  constexpr auto kSums =
      std::to_array<std::string_view>({"total", "totals", "grand total", "subtotal", "total cards",
                                       "total points", "total score", "sum"});
  constexpr auto kAverages =
      std::to_array<std::string_view>({"average", "averages", "avg", "mean", "median"});
  const auto filled = std::ranges::find_if(cells, is_text);
  if (filled == cells.end()) return Label::kNone;
  // Markdown's bold has stars at both ends.
  std::string_view text = *filled;
  text = text.substr(0, text.find_last_not_of("*:") + 1);
  text.remove_prefix(std::min(text.find_first_not_of('*'), text.size()));
  const auto is_it = [&](std::string_view label) { return equal_ignoring_case(text, label); };
  if (std::ranges::any_of(kSums, is_it)) return Label::kSum;
  return std::ranges::any_of(kAverages, is_it) ? Label::kAverage : Label::kNone;
}

std::string_view cell_at(std::span<const std::string> cells, std::size_t index) {
  return index < cells.size() ? cells[index] : std::string_view();
}

}  // namespace

bool is_labelled_as_totals(std::span<const std::string> cells) {
  return label_of(cells) != Label::kNone;
}

bool starts_with_text(std::span<const std::string> cells) {
  return std::ranges::find_if_not(cells, &std::string::empty) ==
         std::ranges::find_if(cells, is_text);
}

SummaryColumns::SummaryColumns(const std::vector<std::string>& headings, const Format& format) {
  const std::vector<int> fields =
      list_of(headings, [&](const std::string& heading) { return field_named(format, heading); });
  for (const std::size_t index :
       order_by(fields.size(), [&](std::size_t i) { return fields[i]; })) {
    if (fields[index] == kNoField) continue;
    const Field& field = format.fields[fields[index]];
    if (field.holds_cards()) cards_.push_back(index);
    if (field.kind == Field::Kind::kCount && counts_.size() < Totals::kColumns) {
      counts_.push_back(index);
    }
  }
}

void SummaryColumns::add(std::span<const std::string> cells, Totals& totals) const {
  ++totals.table.rows;
  ++totals.section.rows;
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    const int count = count_in(cell_at(cells, counts_[i]), INT_MAX).value_or(0);
    totals.table.counts[i] += count;
    totals.section.counts[i] += count;
  }
}

bool SummaryColumns::matches_totals(std::span<const std::string> cells, const Totals& above,
                                    const Format& format) const {
  const auto holds_cards = [&](std::size_t index) {
    return !says_nothing(cell_at(cells, index)) && !format.why_no_item(cells[index]);
  };
  if (std::ranges::any_of(cards_, holds_cards)) return false;

  const bool is_average = label_of(cells) == Label::kAverage;
  const auto agrees_with = [&](const Totals::Sums& sums) {
    bool agrees = true;
    for (std::size_t i = 0; i < counts_.size(); ++i) {
      const std::optional<double> number = number_in(cell_at(cells, counts_[i]));
      if (!number) continue;
      // No player has a fraction of a card.
      if (is_average && *number != std::floor(*number)) return true;
      const double rows = is_average ? std::max(sums.rows, 1U) : 1;
      agrees = agrees && std::abs(*number - sums.counts[i] / rows) <= 0.5;
    }
    return agrees;
  };
  return agrees_with(above.section) || agrees_with(above.table);
}

}  // namespace playout::input
