// Telling a summary row from a player who is called "Sum" or "Mean".
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "experiments/input/format.hpp"

namespace playout::input {

/// Whether the first cell with text, and not a number, is a label such as `Total` or `Average`.
bool is_labelled_as_totals(std::span<const std::string> cells);
/// Whether no number comes before that cell.
bool starts_with_text(std::span<const std::string> cells);

/// What the rows so far add up to. Every bookmark holds one, so it is small, and its sums may wrap.
struct Totals {
  static constexpr std::size_t kColumns = 3;

  struct Sums {
    std::uint32_t rows = 0;
    std::array<std::uint32_t, kColumns> counts{};

    bool operator==(const Sums&) const = default;
  };

  Sums table;
  Sums section;  ///< Since the last summary row or header.

  bool operator==(const Totals&) const = default;
};

/// The columns that tell whether a row is a summary: the format's first counts, and all cards.
class SummaryColumns {
 public:
  SummaryColumns() = default;
  SummaryColumns(const std::vector<std::string>& headings, const Format& format);

  void add(std::span<const std::string> cells, Totals& totals) const;

  /// Whether a labelled row holds no cards, and has the numbers that its label promises.
  bool matches_totals(std::span<const std::string> cells, const Totals& above,
                      const Format& format) const;

 private:
  std::vector<std::size_t> counts_;
  std::vector<std::size_t> cards_;
};

}  // namespace playout::input
