#include "experiments/compare/scores.hpp"

#include <set>
#include <stdexcept>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace playout {
namespace {

constexpr std::string_view kGaps = "gaps";
constexpr std::size_t kFieldsInSums = 3;

/// The narrowest type that can hold a batch's sum of squares. A vector instruction adds more values
/// at once if they are narrow.
template <class Value>
using Total = std::conditional_t<std::is_same_v<Value, Flag>, std::uint16_t,
                                 std::conditional_t<sizeof(Value) <= 2, std::int32_t, Wide>>;

/// The sum of `term(value, i)` over the values.
template <class Value>
Wide total_of(const std::vector<Value>& values, const auto& term) {
  Total<Value> total = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if constexpr (std::is_signed_v<Value>) {
      if (values[i] > kLargestValue || values[i] < -kLargestValue)
        throw std::out_of_range("a score is too large to be added up exactly");
    }
    total += term(values[i], i);
  }
  return total;
}

template <class Value>
auto squared_gap(Value first, Value second) {
  if constexpr (std::is_same_v<Value, Flag>) {
    return static_cast<Flag>(first ^ second);
  } else {
    const std::conditional_t<sizeof(Value) <= 2, std::int16_t, Wide> gap = first - second;
    return gap * gap;
  }
}

/// The index of a pair in the lower triangle of a matrix, counted row by row.
std::size_t pair_index(std::size_t first, std::size_t second) {
  const auto [earlier, later] = std::minmax(first, second);
  return later * (later - 1) / 2 + earlier;
}

}  // namespace

Sample Sums::sample(std::int64_t unit) const {
  const auto steps = static_cast<double>(unit);
  const auto extreme = [&](Wide value) {
    return has_extremes() ? static_cast<double>(value) / steps : NAN;
  };
  return {static_cast<std::uint64_t>(games), static_cast<double>(sum) / steps,
          static_cast<double>(squares) / steps / steps, extreme(lowest), extreme(highest)};
}

std::vector<std::size_t> Scoring::scored_measures() const {
  std::set<std::size_t> places = {0, objective, sole_win};
  for (std::size_t place = 0; place < measures.size(); ++place) {
    if (measures[place].is_by_seat) places.insert(place);
  }
  return {places.begin(), places.end()};
}

Wide sum_of(const Values& values) {
  return std::visit(
      [](const auto& all) { return total_of(all, [](auto value, std::size_t) { return value; }); },
      values);
}

Sums sums_of(const Values& values) {
  return std::visit(
      [&]<class Value>(const std::vector<Value>& all) -> Sums {
        if (std::is_same_v<Value, Flag>) return sums_of_wins(all.size(), sum_of(values));
        Sums sums{all.size(), sum_of(values),
                  total_of(all, [](Value value, std::size_t) { return squared_gap(value, {}); })};
        if (std::is_signed_v<Value> && !all.empty()) {
          const auto [lowest, highest] = std::ranges::minmax(all);
          sums += {.lowest = lowest, .highest = highest};
        }
        return sums;
      },
      values);
}

Wide sum_of_squared_gaps(const Values& first, const Values& second) {
  return std::visit(
      [&]<class Value>(const std::vector<Value>& all) {
        const Value* const others = std::get<std::vector<Value>>(second).data();
        return total_of(all,
                        [=](Value value, std::size_t i) { return squared_gap(value, others[i]); });
      },
      first);
}

void TallyPart::add(Tally& tally, std::size_t player, std::size_t group, const Sums& sums) const {
  const std::span fields =
      tally.part(name_, (player * groups_ + group) * kFieldsInSums, kFieldsInSums);
  fields[0] += sums.games;
  fields[1] += sums.sum;
  fields[2] += sums.squares;
  if (!sums.has_extremes()) return;
  const std::span extremes = tally.part(extremes_, 2 * (player * groups_ + group), 2);
  extremes[0] = std::max(extremes[0], Sums::kNoExtreme - sums.lowest);
  extremes[1] = std::max(extremes[1], Sums::kNoExtreme + sums.highest);
}

Sums TallyPart::in(const Tally& tally, std::size_t player, std::size_t group) const {
  const std::size_t place = player * groups_ + group;
  const std::size_t first = place * kFieldsInSums;
  return {tally.at(name_, first), tally.at(name_, first + 1), tally.at(name_, first + 2),
          Sums::kNoExtreme - tally.at(extremes_, 2 * place),
          tally.at(extremes_, 2 * place + 1) - Sums::kNoExtreme};
}

Sums TallyPart::in(const Tally& tally, std::size_t player) const {
  Sums total;
  for (std::size_t group = 0; group < groups_; ++group) total += in(tally, player, group);
  return total;
}

void add_squared_gaps(Tally& tally, std::size_t first, std::size_t second, Wide squares) {
  tally.part(kGaps, pair_index(first, second), 1).front() += squares;
}

Wide squared_gaps(const Tally& tally, std::size_t first, std::size_t second) {
  return tally.at(kGaps, pair_index(first, second));
}

Sums Scores::sums(std::size_t measure, std::size_t player, std::optional<std::size_t> group) const {
  const TallyPart part(scoring_.measures[measure], grouping_);
  return group ? part.in(tally_, player, *group) : part.in(tally_, player);
}

Score Scores::of(std::size_t player, std::optional<std::size_t> group) const {
  const auto sample = [&](std::size_t measure) {
    return sums(measure, player, group).sample(scoring_.measures[measure].unit);
  };
  return {sample(0), sample(scoring_.objective),
          static_cast<std::uint64_t>(sample(scoring_.sole_win).sum)};
}

PairedSample Scores::pair(std::size_t first, std::size_t second) const {
  const Measure& objective = scoring_.measures[scoring_.objective];
  const Sums own = sums(scoring_.objective, first);
  const Sums other = sums(scoring_.objective, second);
  const Sums gaps{own.games, own.sum - other.sum, squared_gaps(tally_, first, second)};
  const auto is_won_or_lost = [&](const Sums& wins) {
    return wins.squares == wins.sum * objective.unit;
  };
  const Scale scale = scoring_.scale(0);
  const double range =
      std::max(scale.range(own.sample(objective.unit)), scale.range(other.sample(objective.unit)));
  // If the scores never vary, their range is 0, so 1 is used instead.
  return {gaps.sample(objective.unit),
          scoring_.objective == 0 && is_won_or_lost(own) && is_won_or_lost(other),
          range > 0 ? range : 1};
}

Cell Scores::cell(std::size_t player, std::size_t measure, std::optional<std::size_t> group) const {
  const Measure& wanted = scoring_.measures[measure];
  const Sums total =
      wanted.is_by_seat ? sums(measure, player, group) : TallyPart(wanted).in(tally_, player);
  if (wanted.is_count) return static_cast<std::uint64_t>(total.sum);
  return total.games == sums(0, player, group).games ? total.sample(wanted.unit).mean() : NAN;
}

std::vector<std::string> Scores::warnings(std::size_t players, std::uint64_t seats_per_game) const {
  std::vector<std::string> sentences;
  for (std::size_t place = 0; place < scoring_.measures.size(); ++place) {
    const std::string& warning = scoring_.measures[place].warning;
    Sums total;
    for (std::size_t i = 0; !warning.empty() && i < players; ++i) total += sums(place, i);
    if (total.sum == 0) continue;
    sentences.push_back(with_commas(total.sum / seats_per_game) + " of " +
                        with_commas(total.games / seats_per_game) + " games " + warning);
  }
  return sentences;
}

std::vector<std::size_t> Scores::ranked(std::size_t players) const {
  std::vector<double> costs;
  while (costs.size() < players)
    costs.push_back(scoring_.scale(0).cost(of(costs.size()).objective));
  return order_by(players, [&](std::size_t player) { return costs[player]; });
}

}  // namespace playout
