#include "experiments/input/unread_counts.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "experiments/input/cells.hpp"

namespace playout::input {

UnreadCounts::UnreadCounts(const std::vector<Column>& columns,
                           const std::vector<std::size_t>& carried, const Format& format) {
  if (!contains(format.fields, Field::Kind::kCount, &Field::kind)) return;
  for (const Column& column : columns) {
    if (!column.is_noted && std::ranges::binary_search(carried, column.index)) {
      suspects_.push_back({column});
    }
  }
}

void UnreadCounts::add(const Row& row) {
  constexpr int kMostSmall = 10;
  for (Suspect& suspect : suspects_) {
    const std::string& cell = row.cells[suspect.column.index];
    if (!suspect.is_small || says_nothing(cell)) continue;
    suspect.is_filled = true;
    // In the first column, an X or a Y is a player's name and not a tick.
    suspect.is_small =
        count_in(cell, kMostSmall) || (suspect.column.index > 0 && extra_count_in(cell));
  }
}

std::optional<std::string> UnreadCounts::note() const {
  std::vector<std::string> headings;
  for (const Suspect& suspect : suspects_) {
    if (suspect.is_filled && suspect.is_small) headings.push_back(quote(suspect.column.heading));
  }
  if (headings.empty()) return std::nullopt;
  return fmt::format("the counts in column{} {} are not read, only carried through",
                     headings.size() == 1 ? "" : "s", join(headings, ", "));
}

}  // namespace playout::input
