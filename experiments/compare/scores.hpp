// How games are scored, and where the sums of the scores are kept in a tally. Every study that
// compares players uses this, so the names of these tally parts belong to the checkpoint format.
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

/// A number that a game gives each player, such as whether it won or how many cards it has left.
struct Measure {
  std::string name;
  /// The column of `summary` that shows the measure's mean. An empty name means that there is no
  /// column.
  Column column = "";
  /// Values are stored as whole multiples of 1 / `unit`. With a unit of 840, up to eight players
  /// can share a win exactly.
  std::int64_t unit = 1;
  /// Whether the column shows the sum instead of the mean.
  bool is_count = false;
  /// Whether the table `seats` has the column too.
  bool is_by_seat = false;
  /// For a count that should be 0, the warning to give if it isn't. It completes a sentence such as
  /// "17 of 100 games ...". The measure must be `is_by_seat`.
  std::string warning;
};

/// What a game measures, and what its players are compared by.
struct Scoring {
  /// The first is the player's share of the win, from 0 to 1. It has no column of its own.
  std::vector<Measure> measures = {{"win"}};
  /// The index of the measure that players are compared by.
  std::size_t objective = 0;
  /// The index of the measure that is 1 for a win that is not shared.
  std::size_t sole_win = 0;
  /// These three describe an objective other than wins.
  bool lower_is_better = false;
  double least = -HUGE_VAL;
  /// The highest value that the rules allow. It isn't used for 64-bit values, whose extremes are
  /// measured.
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
  /// The indices of the measures that are kept for each seat or group: the measures in a `Score`,
  /// and those that are `is_by_seat`.
  std::vector<std::size_t> scored_measures() const;
};

/// 0 or 1. It is a separate type because flags can be added up faster than other bytes.
using Flag = char8_t;

/// The values of one measure in up to kLargestBatch games. Narrow types are faster to add up. To
/// keep the sums from overflowing, a 16-bit value must not exceed 1,023, and a 64-bit value must
/// not exceed kLargestValue.
using Values = std::variant<std::vector<Flag>, std::vector<std::uint8_t>,
                            std::vector<std::uint16_t>, std::vector<std::int64_t>>;
/// The vector in `values`. If that has another type, it is first replaced by an empty vector.
template <class Value>
std::vector<Value>& vector_in(Values& values) {
  auto* const held = std::get_if<std::vector<Value>>(&values);
  return held != nullptr ? *held : values.emplace<std::vector<Value>>();
}

inline constexpr std::size_t kLargestBatch = 2048;
inline constexpr std::int64_t kLargestValue = 100'000'000'000;
inline constexpr std::uint64_t kMostGames = 1'000'000'000'000'000;

/// Exact sums of one measure over some games.
struct Sums {
  /// Larger than any value. A tally stores a minimum or maximum as its distance from this, so that
  /// 0 can mean "none yet".
  static constexpr Wide kNoExtreme = Wide{kLargestValue} + 1;

  Wide games = 0;
  Wide sum = 0;
  Wide squares = 0;
  /// These are kept only for 64-bit values, because no other bounds are known for those.
  Wide lowest = kNoExtreme;
  Wide highest = -kNoExtreme;

  bool has_extremes() const { return lowest <= highest; }
  /// `unit` is the measure's `Measure::unit`.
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

// These throw std::out_of_range for a value beyond ±kLargestValue.
Wide sum_of(const Values& values);
Sums sums_of(const Values& values);
/// The sum of the squared differences. Both arguments must have the same type and size.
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
  /// The total of all the groups.
  Sums in(const Tally& tally, std::size_t player) const;

 private:
  std::string name_;
  std::string extremes_;
  std::size_t groups_;
};

/// For two players who played the same games, these add and read the sum of the squared differences
/// between their objectives.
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

  /// The player's score in one group of games, or by default in all games.
  Score of(std::size_t player, std::optional<std::size_t> group = {}) const;
  /// The first player's objective minus the second player's, game by game.
  PairedSample pair(std::size_t first, std::size_t second) const;
  /// Like `pair`, but a positive difference always means that `one` did better.
  PairedSample lead(std::size_t one, std::size_t other) const {
    return scoring_.lower_is_better ? pair(other, one) : pair(one, other);
  }
  /// The cell for a measure's column. It works for any measure except the first. A mean is NaN
  /// unless the tally has the measure for every game. A `group` may be given only if the measure
  /// `is_by_seat`.
  Cell cell(std::size_t player, std::size_t measure, std::optional<std::size_t> group = {}) const;
  /// A sentence for each measure that has a `warning` and is not 0. `players` is the number of
  /// players.
  std::vector<std::string> warnings(std::size_t players, std::uint64_t seats_per_game = 1) const;
  /// The numbers from 0 to `players - 1`, with the best player first.
  std::vector<std::size_t> ranked(std::size_t players) const;

 private:
  Sums sums(std::size_t measure, std::size_t player, std::optional<std::size_t> group = {}) const;

  Scoring scoring_;
  const Tally& tally_;
  Grouping grouping_;
};

}  // namespace playout
