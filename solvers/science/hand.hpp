// A 7 Wonders player's science cards, and how people write them down.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <string>
#include <string_view>

namespace playout::science {

enum class Symbol { kTablet, kGear, kCompass };
inline constexpr std::array kSymbols = {Symbol::kTablet, Symbol::kGear, Symbol::kCompass};

/// The limit for each symbol, for jokers, for majority cards and for the set bonus. It keeps every
/// score within an int.
inline constexpr int kMostCards = 1000;
/// These two limits are low because the solver tries every way to use the masks and the swaps.
inline constexpr int kMostMasks = 10;
inline constexpr int kMostSwaps = 10;
inline constexpr int kUsualSetBonus = 7;

/// A number of each symbol.
class Symbols {
 public:
  constexpr Symbols() = default;
  constexpr Symbols(int tablets, int gears, int compasses) : counts_{tablets, gears, compasses} {}

  constexpr int operator[](Symbol symbol) const { return counts_[static_cast<int>(symbol)]; }
  constexpr int total() const { return counts_[0] + counts_[1] + counts_[2]; }
  constexpr int sets() const { return std::min({counts_[0], counts_[1], counts_[2]}); }

  /// The most numerous symbol, or the first of them if several tie.
  constexpr Symbol longest() const {
    return static_cast<Symbol>(std::ranges::max_element(counts_) - counts_.begin());
  }

  constexpr Symbols with(Symbol symbol, int more = 1) const {
    Symbols sum = *this;
    sum.counts_[static_cast<int>(symbol)] += more;
    return sum;
  }

  friend constexpr Symbols operator+(Symbols a, Symbols b) {
    return {a.counts_[0] + b.counts_[0], a.counts_[1] + b.counts_[1], a.counts_[2] + b.counts_[2]};
  }
  friend constexpr Symbols operator-(Symbols a, Symbols b) {
    return {a.counts_[0] - b.counts_[0], a.counts_[1] - b.counts_[1], a.counts_[2] - b.counts_[2]};
  }
  friend constexpr auto operator<=>(const Symbols&, const Symbols&) = default;

 private:
  std::array<int, 3> counts_{};
};

/// Everything that a player's science score depends on.
struct Hand {
  Symbols symbols;
  int jokers = 0;     ///< Each becomes any symbol.
  int masks = 0;      ///< Each copies a different one of the `neighbors`' green cards.
  Symbols neighbors;  ///< The green cards of both neighbours together.
  int majority = 0;   ///< Each adds one to the most numerous symbol, as the last step.
  int set_bonus = kUsualSetBonus;
  int swaps = 0;  ///< Each may turn one symbol into another, after jokers and masks.

  friend constexpr bool operator==(const Hand&, const Hand&) = default;
};

/// Throws InputError if a count is negative or past its limit.
void check_limits(const Hand& hand);

/// "tablet", or "tablets" for any `count` but one.
std::string_view name(Symbol symbol, int count = 1);

/// "2 tablets, 1 gear", or "none".
std::string to_string(Symbols symbols);

/// The symbols, jokers, masks and majority cards in `text`: names or initials in any case, singular
/// or plural, with or without counts (`tablet tablet gear`, `TTG`, `2 tablets, gear x1, wild`), or
/// bare counts of tablets, gears, compasses and perhaps jokers (`2,1,0`). The Scientists
/// Guild and a wonder are jokers. Throws InputError.
Hand parse_hand(std::string_view text);

/// Like parse_hand(), but allows only the three symbols, as for the neighbours' cards.
Symbols parse_symbols(std::string_view text);

}  // namespace playout::science
