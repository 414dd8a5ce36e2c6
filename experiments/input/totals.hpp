// Tells a summary row from a player who is called "Sum" or "Mean".
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace playout::input {

struct SummaryLabel {
  bool is_average = false;
  bool follows_cell = false;  ///< As in `1,Total,3,1,1`.
};

/// The row's label, such as `Total` or `Average`, if it has one.
std::optional<SummaryLabel> summary_label(std::span<const std::string> cells);

/// The sums of some rows. Every bookmark holds two, so they are small, and may wrap around.
struct Totals {
  static constexpr std::size_t kColumns = 3;
  using Numbers = std::array<std::optional<double>, kColumns>;

  std::uint32_t rows = 0;
  std::array<std::uint32_t, kColumns> sums{};

  void add(const Numbers& row);
  /// Whether `row` has these sums, or their averages if its label says so.
  bool matches(const Numbers& row, SummaryLabel label) const;
  bool operator==(const Totals&) const = default;
};

}  // namespace playout::input
