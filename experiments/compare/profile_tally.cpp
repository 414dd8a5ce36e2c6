#include "experiments/compare/profile_tally.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/text.hpp"

namespace playout {
namespace {

constexpr std::string_view kCountsPart = "counts";
constexpr std::string_view kOwnPrefix = "own/";
/// The histogram of game lengths is split into pages, and each page is a separate part of the
/// tally. So one very long game adds only one page.
constexpr std::string_view kLengthsPrefix = "lengths/";
constexpr std::uint64_t kLengthsInPage = 256;

/// The fields of the part `counts`. The choices and the forced turns have three fields each: the
/// sum over all games, the sum of squares, and the sum of products with each game's number of
/// turns.
enum CountField : std::uint8_t {
  kChoicesSums = 0,
  kForcedSums = 3,
  kDrawCount = 6,
  kUnfinishedCount = 7,
  kCountFields = 8
};

void add_count(const std::vector<GameCounts>& games, std::uint64_t GameCounts::* count,
               std::span<Wide> fields) {
  Wide sum = 0;
  Wide squares = 0;
  Wide products = 0;
  for (const GameCounts& game : games) {
    sum += game.*count;
    squares += Wide{game.*count} * game.*count;
    products += Wide{game.*count} * game.turns;
  }
  fields[0] += sum;
  fields[1] += squares;
  fields[2] += products;
}

void add_games(const std::vector<GameCounts>& games, Tally& tally) {
  const std::span fields = tally.part(kCountsPart, 0, kCountFields);
  add_count(games, &GameCounts::choices, fields.subspan(kChoicesSums));
  add_count(games, &GameCounts::forced, fields.subspan(kForcedSums));
  fields[kDrawCount] += std::ranges::count(games, true, &GameCounts::is_draw);
  fields[kUnfinishedCount] += std::ranges::count(games, true, &GameCounts::is_unfinished);

  std::map<std::uint64_t, std::array<std::uint32_t, kLengthsInPage>> pages;
  for (const GameCounts& game : games)
    ++pages[game.turns / kLengthsInPage][game.turns % kLengthsInPage];
  for (const auto& [page, counts] : pages) {
    const std::span total =
        tally.part(fmt::format("{}{}", kLengthsPrefix, page), 0, kLengthsInPage);
    std::ranges::transform(counts, total, total.begin(), std::plus());
  }
}

Measure own_measure(const std::string& name) {
  return {.name = std::string(kOwnPrefix) + name, .unit = BatchProfile::kUnit};
}

std::vector<std::string> own_names(const Tally& tally) {
  constexpr std::string_view kEnding = "/all";
  std::vector<std::string> names;
  for (const auto& [part, sums] : tally.parts) {
    if (part.starts_with(kOwnPrefix) && part.ends_with(kEnding))
      names.push_back(
          part.substr(kOwnPrefix.size(), part.size() - kOwnPrefix.size() - kEnding.size()));
  }
  std::ranges::sort(names);
  return names;
}

/// The names of the built-in measures, in the order of their rows.
std::vector<std::string> built_in_measures(const Scoring& scoring, std::size_t seats) {
  std::vector<std::string> names = {"turns",  "turns_sd", "choices",
                                    "forced", "draws",    "unfinished"};
  for (std::size_t seat = 1; seat <= seats; ++seat) names.push_back(fmt::format("seat_{}", seat));
  for (std::size_t seat = 1; scoring.objective != 0 && seat <= seats; ++seat)
    names.push_back(fmt::format("{}_{}", scoring.measures[scoring.objective].name, seat));
  return names;
}

Sample sample_of_lengths(const std::map<std::uint64_t, std::uint64_t>& lengths) {
  Sums sums;
  for (const auto& [turns, games] : lengths)
    sums += {games, Wide{games} * turns, Wide{games} * turns * turns, turns, turns};
  return sums.sample();
}

/// The standard deviation of the game length. Its interval comes from the interval of the mean
/// squared deviation.
Estimate standard_deviation_of(const std::map<std::uint64_t, std::uint64_t>& lengths,
                               const Sample& turns, double confidence) {
  Sample deviations{.games = turns.games, .lowest = HUGE_VAL, .highest = 0};
  for (const auto& [length, games] : lengths) {
    const double square = std::pow(static_cast<double>(length) - turns.mean(), 2);
    deviations.sum += static_cast<double>(games) * square;
    deviations.squares += static_cast<double>(games) * square * square;
    deviations.lowest = std::min(deviations.lowest, square);
    deviations.highest = std::max(deviations.highest, square);
  }
  const Estimate variance =
      Scale{.confidence = confidence, .is_rate = false, .least = 0}.estimate(deviations);
  return {.value = std::sqrt(variance.value),
          .low = std::sqrt(variance.low),
          .high = std::sqrt(variance.high)};
}

/// The mean of a count for one turn. The turns of one game aren't independent, so the interval
/// treats the mean as a ratio of two sums over games, and uses the delta method.
Estimate per_turn(const Tally& tally, CountField first, const Sample& turns, double confidence,
                  double most = HUGE_VAL) {
  const auto sum = [&](int field) {
    return static_cast<double>(tally.at(kCountsPart, first + field));
  };
  const double ratio = sum(0) / turns.sum;
  const double residuals =
      std::max(0.0, sum(1) - 2 * ratio * sum(2) + ratio * ratio * turns.squares);
  const double margin = estimate_mean(0, residuals, turns.games, confidence).high / turns.mean();
  return {
      .value = ratio, .low = std::max(ratio - margin, 0.0), .high = std::min(ratio + margin, most)};
}

}  // namespace

void add_to_profile(const BatchProfile& batch, const Scoring& scoring, Tally& tally) {
  add_games(batch.games, tally);
  for (const std::size_t measure : scoring.scored_measures()) {
    const TallyPart part(scoring.measures[measure], by_seat(static_cast<int>(batch.seats.size())));
    for (std::size_t seat = 0; seat < batch.seats.size(); ++seat)
      part.add(tally, 0, seat, sums_of(batch.seats[seat].measures[measure]));
  }
  for (const auto& [name, sums] : batch.own_measures) {
    if (contains(built_in_measures(scoring, batch.seats.size()), name)) {
      throw InputError(
          fmt::format("the game's `measures` gives {}, but every profile has a measure "
                      "of that name; choose another name",
                      quote(name)));
    }
    TallyPart(own_measure(name)).add(tally, 0, 0, sums);
  }
}

std::map<std::uint64_t, std::uint64_t> lengths_in(const Tally& tally) {
  std::map<std::uint64_t, std::uint64_t> lengths;
  for (const auto& [part, games] : tally.parts) {
    if (!part.starts_with(kLengthsPrefix)) continue;
    const std::uint64_t first = std::stoull(part.substr(kLengthsPrefix.size())) * kLengthsInPage;
    for (std::size_t i = 0; i < games.size(); ++i) {
      if (games[i] > 0) lengths[first + i] = static_cast<std::uint64_t>(games[i]);
    }
  }
  return lengths;
}

std::vector<ProfileRow> profile_rows(const Tally& tally, const Scoring& scoring, int seats,
                                     double confidence) {
  const std::map<std::uint64_t, std::uint64_t> lengths = lengths_in(tally);
  const Sample turns = sample_of_lengths(lengths);
  const auto share = [&](CountField field) {
    return estimate_rate(static_cast<std::uint64_t>(tally.at(kCountsPart, field)), turns.games,
                         confidence);
  };
  std::vector<Estimate> estimates = {
      Scale{.confidence = confidence, .is_rate = false, .least = 0}.estimate(turns),
      standard_deviation_of(lengths, turns, confidence),
      per_turn(tally, kChoicesSums, turns, confidence),
      per_turn(tally, kForcedSums, turns, confidence, 1),
      share(kDrawCount),
      share(kUnfinishedCount)};
  const Scores scores(scoring, tally, by_seat(seats));
  for (int seat = 0; seat < seats; ++seat)
    estimates.push_back(Scale{confidence}.estimate(scores.of(0, seat).win));
  for (int seat = 0; scoring.objective != 0 && seat < seats; ++seat)
    estimates.push_back(scoring.scale(confidence).estimate(scores.of(0, seat).objective));

  std::vector<ProfileRow> rows;
  for (const std::string& name : built_in_measures(scoring, seats))
    rows.push_back({name, turns.games, estimates[rows.size()]});
  for (const std::string& name : own_names(tally)) {
    const Sample sample = TallyPart(own_measure(name)).in(tally, 0).sample(BatchProfile::kUnit);
    const bool is_yes_or_no =
        sample.lowest >= 0 && sample.highest <= 1 && sample.sum == sample.squares;
    rows.push_back({name, sample.games, Scale{confidence, is_yes_or_no}.estimate(sample)});
  }
  return rows;
}

}  // namespace playout
