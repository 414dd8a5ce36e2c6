// science.table: the best use of the jokers in every hand of a range, and what a joker is worth.
#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "base/cancellation.hpp"
#include "base/numbers.hpp"
#include "base/text.hpp"
#include "experiments/science/chart.hpp"
#include "experiments/science/options.hpp"
#include "experiments/science/studies.hpp"
#include "solvers/science/joker_value.hpp"
#include "solvers/science/score.hpp"

namespace playout {
namespace {

using science::Hand;
using science::Symbol;

constexpr std::uint64_t kMostHands = 100'000'000;

struct Range {
  int first;
  int last;

  int size() const { return last - first + 1; }
};

/// `0..8` or `0-8`, or one count alone.
Range parse_range(std::string_view text) {
  const auto count = [](std::string_view digits) {
    return static_cast<int>(parse_count(trim(digits), 0, science::kMostCards));
  };
  const std::size_t dots = text.find("..");
  const std::size_t gap = dots != std::string_view::npos ? dots : text.find('-', 1);
  if (gap == std::string_view::npos) return {count(text), count(text)};
  const Range range{count(text.substr(0, gap)), count(text.substr(gap + (gap == dots ? 2 : 1)))};
  if (range.size() < 1) throw InputError(quote(text) + " is empty; put the lower end first");
  return range;
}

Option range_option(const std::string& name, const std::string& default_value) {
  const auto canonical = [](std::string_view text) {
    const Range range = parse_range(text);
    return fmt::format("{}..{}", range.first, range.last);
  };
  return {name, "the range of " + name + " in the table, or one number",
          word_type("A..B", canonical), default_value, Effect::kRows};
}

/// The table's hands, numbered with the jokers changing fastest.
struct Hands {
  Hand rules;
  std::array<Range, 4> ranges;

  Range jokers() const { return ranges.back(); }

  std::uint64_t size() const {
    std::uint64_t product = 1;
    for (const Range& range : ranges) product *= range.size();
    return product;
  }

  Hand operator[](std::uint64_t number) const {
    std::array<int, 4> counts{};
    for (std::size_t i = ranges.size(); i-- > 0; number /= ranges[i].size()) {
      counts[i] = ranges[i].first + static_cast<int>(number % ranges[i].size());
    }
    Hand hand = rules;
    hand.symbols = {counts[0], counts[1], counts[2]};
    hand.jokers = counts[3];
    return hand;
  }
};

/// What a worker records for each hand.
enum Figure { kNumber, kGain, kLastJoker, kNextTablet, kNextGear, kNextCompass, kLoss, kFigures };

void record_hands(const Hands& hands, Chunk& chunk) {
  for (std::uint64_t number = chunk.begin; number < chunk.end; ++number) {
    const Hand hand = hands[number];
    const int loss = one_at_a_time_loss(hand);
    chunk.records.push_back(number);
    chunk.records.push_back(joker_gain(hand));
    chunk.records.push_back(last_joker_value(hand));
    for (const Symbol symbol : science::kSymbols) chunk.records.push_back(draw_value(hand, symbol));
    chunk.records.push_back(loss);
    chunk.tally.counts[0] += loss > 0 ? 1 : 0;
  }
}

Row hand_row(const Hand& hand, std::span<const std::uint64_t> figures) {
  const science::Solution best = solve(hand);
  return with_expansion_cells(
      {hand.symbols[Symbol::kTablet], hand.symbols[Symbol::kGear], hand.symbols[Symbol::kCompass],
       hand.jokers, best.score, figures[kGain], to_string(best.choices), figures[kLastJoker],
       figures[kNextTablet], figures[kNextGear], figures[kNextCompass], figures[kLoss]},
      hand);
}

void write_hands(const Hands& hands, Driver& driver, Results& results) {
  const bool fits_screen = hands.size() <= kScreenful;
  Table& table =
      results.table("jokers",
                    with_expansion_columns({"tablets", "gears", "compasses", "jokers", "score",
                                            "gain", "choice", "last_joker", "next_tablet",
                                            "next_gear", "next_compass", "greedy_loss"}),
                    fits_screen ? kScreenful : 0);
  const auto add_rows = [&](std::span<const std::uint64_t> records) {
    for (; !records.empty(); records = records.subspan(kFigures)) {
      table.add(hand_row(hands[records[kNumber]], records));
    }
    return true;
  };
  const Milestones milestones = driver.run({
      .items = hands.size(),
      .unit = "hands",
      .largest_chunk = 4096,
      .empty = {.counts = {0}},
      .make_worker = [&]() -> Worker { return [&](Chunk& chunk) { record_hands(hands, chunk); }; },
      .consume = add_rows,
  });
  results.finding(fmt::format("Placing jokers one at a time loses points in {} of the {} hands.{}",
                              with_commas(milestones.back().tally.counts[0]),
                              with_commas(hands.size()),
                              fits_screen || table.is_kept() ? "" : " --csv lists every hand."));
}

void write_joker_values(Hand hand, Range jokers, science::Symbols pool,
                        const Cancellation& cancellation, Results& results) {
  Table& table = results.table(
      "joker_value",
      with_expansion_columns({"jokers", "cards", "draws", "mean_score", "mean_gain",
                              hidden("total_gain"), "mean_last_joker", as_percent("complete_set"),
                              as_percent("extend_longest"), as_percent("either"),
                              option_column("pool", Look::kHidden)}));
  for (hand.jokers = jokers.first; hand.jokers <= jokers.last; ++hand.jokers) {
    for (int cards = 0; cards <= pool.total(); ++cards) {
      cancellation.throw_if_requested();
      const science::DrawTally tally = tally_draws(hand, pool, cards);
      const auto mean = [&](std::uint64_t sum) {
        return static_cast<double>(sum) / static_cast<double>(tally.draws);
      };
      table.add(with_expansion_cells(
          {hand.jokers, cards, tally.draws, mean(tally.score), mean(tally.gain), tally.gain,
           mean(tally.last_joker), mean(tally.complete_set), mean(tally.extend_longest),
           mean(tally.either), to_string(pool)},
          hand));
    }
  }
}

Job prepare_table(const Settings& settings, Environment& /*environment*/) {
  const auto range = [&](std::string_view key) { return parse_range(settings.text(key)); };
  const Hands hands{with_expansions({}, settings),
                    {range("tablets"), range("gears"), range("compasses"), range("jokers")}};
  check_masks_have_neighbors(hands.rules, settings);
  if (hands.size() > kMostHands) {
    throw InputError(fmt::format("the ranges make {} hands, and the limit is {}; narrow them",
                                 with_commas(hands.size()), with_commas(kMostHands)));
  }
  const science::Symbols pool = settings.read("pool", science::parse_symbols);
  if (pool[pool.longest()] > science::kMostInPool) {
    settings.refuse("pool", fmt::format("the limit is {} of each symbol", science::kMostInPool));
  }
  // The joker's value and the chart need at least one joker, even if the hands have none.
  const Range jokers{std::max(1, hands.jokers().first), std::max(1, hands.jokers().last)};

  const auto run = [=](Driver& driver, Results& results) {
    write_hands(hands, driver, results);
    write_joker_values(hands.rules, jokers, pool, driver.cancellation(), results);
    write_joker_charts(hands.rules, jokers.first, jokers.last, results);
  };
  return {with_commas(hands.size()) + " hands", run};
}

}  // namespace

StudyKind science_table() {
  return {
      .name = "science.table",
      .summary = "Tabulate the best jokers for every hand, and what a joker is worth",
      .example = "playout science table --jokers 0..3 --set-bonus 10 --out jokers",
      .options = with_expansion_options({
          range_option("tablets", "0..8"),
          range_option("gears", "0..8"),
          range_option("compasses", "0..8"),
          range_option("jokers", "0..2"),
          {"pool", "the green cards that hands are drawn from, for the table joker_value",
           science_cards_type(), to_string(science::kBaseGamePool), Effect::kRows, kLeavesTallies},
      }),
      .tables = {"jokers", "joker_value", "chart"},
      .prepare = prepare_table};
}

}  // namespace playout
