#pragma once

#include <string_view>

#include "experiments/table/table.hpp"

namespace playout {

/// Finds the one type that holds all the cells of a column, which CSV doesn't record.
class ColumnType {
 public:
  explicit ColumnType(const Column& column) : holds_digits_(column.holds_digits) {}

  void add(const Cell& cell) { seen_ |= bit_of(cell); }

  /// A column with no value at all is of reals, as a column of missing values usually is.
  std::string_view name() const {
    if (holds_digits_) return "wide";
    const unsigned seen = seen_ & ~bit_of({});
    const unsigned whole = bit_of(0) | bit_of(0U);
    if (seen == bit_of(true)) return "truth";
    if (seen != 0 && (seen & ~whole) == 0) return "whole";
    return (seen & ~whole & ~bit_of(0.0)) == 0 ? "real" : "text";
  }

 private:
  static unsigned bit_of(const Cell& cell) { return 1U << cell.value.index(); }

  bool holds_digits_;
  unsigned seen_ = 0;
};

}  // namespace playout
