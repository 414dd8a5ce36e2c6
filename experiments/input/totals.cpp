#include "experiments/input/totals.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace playout::input {

std::optional<SummaryLabel> summary_label(std::span<const std::string> cells) {
  static constexpr auto kSums =
      std::to_array<std::string_view>({"total", "totals", "grand total", "subtotal", "total cards",
                                       "total points", "total score", "sum"});
  static constexpr auto kAverages =
      std::to_array<std::string_view>({"average", "averages", "avg", "mean", "median"});
  const auto cell = std::ranges::find_if(cells, [](const std::string& text) {
    return !text.empty() && (text[0] < '0' || text[0] > '9');
  });
  if (cell == cells.end()) return std::nullopt;
  // Markdown's bold text has stars at both ends.
  std::string label =
      lower_case(std::string_view(*cell).substr(0, cell->find_last_not_of("*:") + 1));
  label.erase(0, label.find_first_not_of('*'));
  if (!contains(kSums, label) && !contains(kAverages, label)) return std::nullopt;
  return SummaryLabel{contains(kAverages, label),
                      cell != std::ranges::find_if_not(cells, &std::string::empty)};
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
