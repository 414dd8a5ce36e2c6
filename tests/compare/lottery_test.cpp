#include "tests/compare/lottery.hpp"

#include "experiments/run/run.hpp"
#include "experiments/table/memory_sink.hpp"
#include "tests/catch.hpp"

namespace playout::lottery {
namespace {

using Keys = std::map<std::string, std::string>;

/// Of 1,000 games, for each of the seeds from 1.
StudyResult study(const std::string& verb, const Keys& keys, int seeds = 1) {
  std::vector<Entry> entries = {
      {"kind", {"lottery." + verb}}, {"games", {"1000"}}, {"seed", {}, true}};
  for (int seed = 1; seed <= seeds; ++seed) entries.back().values.push_back(std::to_string(seed));
  for (const auto& [key, value] : keys) entries.push_back({key, {value}});
  Catalog catalog;
  add_to(catalog);
  MemorySink memory;
  run({.studies = {{"", entries}}}, catalog, {.sinks = {&memory}});
  return memory.studies().at(verb);
}

std::vector<double> numbers(const MemoryTable& table, const std::string& column) {
  return list_of(table.column(column), [](const Cell& cell) { return get<double>(cell.value); });
}

/// The share of the table's intervals that hold the value.
double coverage(const MemoryTable& table, double value, const std::string& prefix = "ci") {
  const std::vector<double> lows = numbers(table, prefix + "_low");
  const std::vector<double> highs = numbers(table, prefix + "_high");
  double held = 0;
  for (std::size_t i = 0; i < lows.size(); ++i)
    held += lows[i] <= value && value <= highs[i] ? 1 : 0;
  return held / static_cast<double>(lows.size());
}

TEST_CASE("intervals hold the exact means of rare scores and of rarely shared wins") {
  const auto jackpot = study("simulate", {{"prizes", "jackpot"}}, 200);
  CHECK(coverage(jackpot.tables.at("summary"), -0.995 + 0.005 * 199) >= 0.93);
  const auto shared = study("simulate", {{"prizes", "rarely shared"}, {"objective", "wins"}}, 200);
  CHECK(coverage(shared.tables.at("summary"), 0.002 * 0.5 + 0.001) >= 0.93);
}

TEST_CASE("a paired interval holds the exact gain of a strategy that rarely differs") {
  // The better of two even prizes is the kth lowest with the chance (2k - 1) / 16.
  const double gain = 0.002 * 1000 * (-2.5 - 3 * 0.5 + 5 * 0.5 + 7 * 2.5) / 16;
  const auto result = study("simulate", {{"vary", "redraw=0,0.002"}, {"size", "1000"}}, 200);
  CHECK(coverage(result.tables.at("pairs"), gain) >= 0.93);
}

TEST_CASE("the size of the scores scales a pair's interval, and leaves its p-value as it is") {
  const auto pairs = [](const char* size) {
    return study("simulate", {{"vary", "redraw=0,0.03"}, {"size", size}}).tables.at("pairs");
  };
  const MemoryTable small = pairs("0.001");
  const MemoryTable large = pairs("1000");
  for (const char* const end : {"ci_low", "ci_high"})
    CHECK(numbers(large, end)[0] == Approx(1e6 * numbers(small, end)[0]));
  CHECK(numbers(large, "p_value")[0] == Approx(numbers(small, "p_value")[0]));
}

TEST_CASE("a tournament's mean allows for seats that score alike") {
  const auto result = study(
      "tournament", {{"strategy", "keep,random"}, {"players", "8"}, {"field_games", "0"}}, 100);
  CHECK(coverage(result.tables.at("ratings"), 0, "mean") >= 0.9);
}

TEST_CASE("the lowest and highest scores are the same however the games are split") {
  const TallyPart part({"score"}, by_seat(2));
  const std::vector<std::int64_t> values = {-7, -3, -kLargestValue, -5};
  Tally total;
  for (const std::int64_t value : values) {
    Tally one;
    part.add(one, 1, value == -3 ? 0 : 1, sums_of(std::vector{value}));
    total += one;
  }
  CHECK((part.in(total, 1).lowest == -kLargestValue));
  CHECK((part.in(total, 1).highest == -3));
  CHECK((part.in(total, 1, 1).highest == -5));
  CHECK(!part.in(total, 0).has_extremes());
}

}  // namespace
}  // namespace playout::lottery
