#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace playout {

/// One value in a table; empty by default.
struct Cell {
  Cell() = default;
  Cell(bool truth) : value(truth) {}
  Cell(std::signed_integral auto number) : value(std::int64_t{number}) {}
  Cell(std::unsigned_integral auto number) : value(std::uint64_t{number}) {}
  Cell(double number) : value(number) {}
  Cell(std::string text) : value(std::move(text)) {}
  Cell(std::string_view text) : value(std::string(text)) {}
  Cell(const char* text) : value(std::string(text)) {}

  friend bool operator==(const Cell&, const Cell&) = default;

  std::variant<std::monostate, bool, std::int64_t, std::uint64_t, double, std::string> value;
};

using Row = std::vector<Cell>;

/// How a column looks on a terminal. CSV always holds every column, with rates as fractions.
/// kExact is for a number that may be typed in again, so the terminal shows all its digits.
enum class Look { kPlain, kPercent, kHidden, kExact, kPValue };

struct Column {
  Column(const char* title, Look how = Look::kPlain) : name(title), look(how) {}
  Column(std::string title, Look how = Look::kPlain) : name(std::move(title)), look(how) {}

  std::string name;
  Look look;
  /// Whether it shows the option of its name. A column that only shares an option's name, as the
  /// games of one round do with `games`, can't tell a grid's points apart.
  bool shows_option = false;
  /// Whether its texts are the digits of counts that may pass 64 bits.
  bool holds_digits = false;
};

inline Column as_percent(std::string name) { return {std::move(name), Look::kPercent}; }
inline Column hidden(std::string name) { return {std::move(name), Look::kHidden}; }

inline Column wide_count(std::string name) {
  Column column(std::move(name));
  column.holds_digits = true;
  return column;
}

inline Column option_column(std::string option, Look look = Look::kPlain) {
  Column column(std::move(option), look);
  column.shows_option = true;
  return column;
}

}  // namespace playout
