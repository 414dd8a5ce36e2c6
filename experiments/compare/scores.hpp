// How games are scored, and where their sums lie in a tally. Every study that compares players
// keeps its sums here, so the names of these parts belong to the checkpoint format.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "experiments/driver/work.hpp"
#include "experiments/stats/scale.hpp"
#include "experiments/table/table.hpp"

namespace playout {

/// A number that a game gives each player, such as its win or the cards that it has left.
struct Measure {
  std::string name;
  /// The column of `summary` that shows its mean, if it has a name.
  Column column = "";
  /// A value is a whole number of steps, and so many steps make 1. With 840, up to eight players
  /// can share a win exactly.
  std::int64_t unit = 1;
  /// Whether that column shows its sum instead.
  bool is_count = false;
  /// Whether the table `seats` has the column too.
  bool is_by_seat = false;
  /// Of a count by seat that should be 0: the end of a sentence that starts "17 games".
  std::string warning;
};

/// What a game measures, and what its players are compared by.
struct Scoring {
  /// The first is the player's share of the win, from 0 to 1. It has no column of its own.
  std::vector<Measure> measures = {{"win"}};
  /// The place of the measure that is compared.
  std::size_t objective = 0;
  /// The place of the measure that is 1 for a win that is not shared.
  std::size_t sole_win = 0;
  /// Of an objective other than wins.
  bool lower_is_better = false;
  double least = -HUGE_VAL;
  /// The highest that the rules allow. Values of 64 bits don't need it.
  double most = 1;

  /// For sentences: "lanes wins 53%", "lanes wins most often", "6.2 pips".
  std::string verb = "wins";
  std::string best_verb = "wins most often";
  std::string noun;
  /// In `summary`, `stop_reason` follows this many of the measures' columns.
  std::size_t columns_before_stop_reason = SIZE_MAX;

  Scale scale(double confidence) const {
    return {confidence, objective == 0, lower_is_better, least, most};
  }
  /// The places of the measures that are split by seat or group: those of a Score, and those that
  /// ask for it.
  std::vector<std::size_t> scored_measures() const;
};

/// 0 or 1. It is a type of its own, since flags are quicker to add up than other bytes.
using Flag = char8_t;

/// One measure in each of up to kLargestBatch games. Narrow types are quicker to add up. No 16-bit
/// value may pass 1,023, and no 64-bit value may pass kLargestValue, so that no sum can overflow.
using Values = std::variant<std::vector<Flag>, std::vector<std::uint8_t>,
                            std::vector<std::uint16_t>, std::vector<std::int64_t>>;
inline constexpr std::size_t kLargestBatch = 2048;
inline constexpr std::int64_t kLargestValue = 100'000'000'000;
inline constexpr std::uint64_t kMostGames = 1'000'000'000'000'000;

/// Exact sums of one measure over some games.
struct Sums {
  /// Past every value. A tally keeps an extreme as its distance from this, so that 0 means none.
  static constexpr Wide kNoExtreme = Wide{kLargestValue} + 1;

  Wide games = 0;
  Wide sum = 0;
  Wide squares = 0;
  /// They are kept only for values of 64 bits, whose size nothing else tells.
  Wide lowest = kNoExtreme;
  Wide highest = -kNoExtreme;

  bool has_extremes() const { return lowest <= highest; }
  /// `unit` is that of the Measure.
  Sample sample(std::int64_t unit = 1) const;

  template <class Value>
  void add(Value value) {
    Sums one{1, value, Wide{value} * value};
    if constexpr (std::is_same_v<Value, std::int64_t>) one.lowest = one.highest = value;
    *this += one;
  }
  Sums& operator+=(const Sums& more) {
    return *this = {games + more.games, sum + more.sum, squares + more.squares,
                    std::min(lowest, more.lowest), std::max(highest, more.highest)};
  }
};

/// The sums of `games` games, of which `wins` were won and the rest lost.
inline Sums sums_of_wins(Wide games, Wide wins) { return {games, wins, wins}; }

// These throw std::out_of_range for a value past kLargestValue.
Wide sum_of(const Values& values);
Sums sums_of(const Values& values);
/// Both must be of one type and size.
Wide sum_of_squared_gaps(const Values& first, const Values& second);

/// A way to split a player's games into numbered groups, such as by seat.
struct Grouping {
  std::string name = "all";
  std::size_t groups = 1;
};

inline Grouping by_seat(int seats) { return {"seat", static_cast<std::size_t>(seats)}; }

/// The part of a tally that has one measure's sums, for each player and each group of its games.
class TallyPart {
 public:
  explicit TallyPart(const Measure& measure, const Grouping& grouping = {})
      : name_(measure.name + "/" + grouping.name),
        extremes_(name_ + std::string(Tally::kMaxima)),
        groups_(grouping.groups) {}

  void add(Tally& tally, std::size_t player, std::size_t group, const Sums& sums) const;
  Sums in(const Tally& tally, std::size_t player, std::size_t group) const;
  /// Over all the groups.
  Sums in(const Tally& tally, std::size_t player) const;

 private:
  std::string name_;
  std::string extremes_;
  std::size_t groups_;
};

/// For two players who met the same games: adds the squared differences of their objectives.
void add_squared_gaps(Tally& tally, std::size_t first, std::size_t second, Wide squares);
Wide squared_gaps(const Tally& tally, std::size_t first, std::size_t second);

/// How one player did in some games.
struct Score {
  Sample win;
  Sample objective;
  std::uint64_t sole_wins = 0;
};

/// Reads the players' scores from a tally, which must outlive it.
class Scores {
 public:
  Scores(Scoring scoring, const Tally& tally, Grouping grouping = {})
      : scoring_(std::move(scoring)), tally_(tally), grouping_(std::move(grouping)) {}

  /// Over one group, or by default over them all.
  Score of(std::size_t player, std::optional<std::size_t> group = {}) const;
  /// The first's objective less the second's, game by game.
  PairedSample pair(std::size_t first, std::size_t second) const;
  /// The same, in the direction in which a positive difference favours the first.
  PairedSample lead(std::size_t one, std::size_t other) const {
    return scoring_.lower_is_better ? pair(other, one) : pair(one, other);
  }
  /// What the column of any measure but the first shows. A mean is NaN unless the tally has the
  /// measure for every game. A `group` needs a measure that is by seat.
  Cell cell(std::size_t player, std::size_t measure, std::optional<std::size_t> group = {}) const;
  /// A sentence for each measure with a warning that any of the first `players` has met.
  std::vector<std::string> warnings(std::size_t players, std::uint64_t seats_per_game = 1) const;
  /// The first `players`, the best first.
  std::vector<std::size_t> ranked(std::size_t players) const;

 private:
  Sums sums(std::size_t measure, std::size_t player, std::optional<std::size_t> group = {}) const;

  Scoring scoring_;
  const Tally& tally_;
  Grouping grouping_;
};

}  // namespace playout
