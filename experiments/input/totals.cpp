#include "experiments/input/totals.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace playout::input {

std::optional<SummaryLabel> summary_label(std::span<const std::string> cells) {
  static constexpr auto kSums =
      std::to_array<std::string_view>({"total", "totals", "grand total", "subtotal", "total cards",
                                       "total points", "total score", "sum"});
  static constexpr auto kAverages =
      std::to_array<std::string_view>({"average", "averages", "avg", "mean", "median"});
  bool is_first_text = true;
  for (auto cell = cells.begin(); cell != cells.end(); ++cell) {
    if (cell->empty() || (cell->front() >= '0' && cell->front() <= '9')) continue;
    // Markdown's bold text has stars at both ends.
    std::string label =
        lower_case(std::string_view(*cell).substr(0, cell->find_last_not_of("*:") + 1));
    label.erase(0, label.find_first_not_of('*'));
    // In a later cell, "average" is more likely to be a remark.
    const bool is_average = std::exchange(is_first_text, false) && contains(kAverages, label);
    if (is_average || contains(kSums, label))
      return SummaryLabel{is_average, cell != std::ranges::find_if_not(cells, &std::string::empty)};
  }
  return std::nullopt;
}

void Totals::add(const Numbers& row) {
  ++rows;
  for (std::size_t i = 0; i < kColumns; ++i) {
    sums[i] += static_cast<std::uint32_t>(std::clamp(row[i].value_or(0), 0.0, 1e9));
  }
}

bool Totals::matches(const Numbers& row, SummaryLabel label) const {
  const double divisor = label.is_average ? std::max(rows, 1U) : 1;
  bool all_match = true;
  for (std::size_t i = 0; i < kColumns; ++i) {
    if (!row[i]) continue;
    // No player has a fraction of a card.
    if (label.is_average && *row[i] != std::floor(*row[i])) return true;
    all_match &= std::abs(*row[i] - sums[i] / divisor) <= 0.5;
  }
  return all_match;
}

}  // namespace playout::input
