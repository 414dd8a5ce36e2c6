#include "tests/compare/reroll.hpp"

#include <cmath>
#include <filesystem>

#include <unistd.h>

#include "experiments/run/run.hpp"
#include "experiments/table/memory_sink.hpp"
#include "tests/catch.hpp"

namespace playout::reroll {
namespace {

using Keys = std::map<std::string, std::string>;

StudyResult study(const std::string& verb, const Keys& keys, const RunOptions& options = {},
                  Progress* progress = nullptr) {
  std::vector<Entry> entries = {{"kind", {"reroll." + verb}}, {"confidence", {"0.9999"}}};
  for (const auto& [key, value] : keys) entries.push_back({key, {value}});
  MemorySink memory;
  run({.studies = {{"", entries}}, .options = options}, catalog(),
      {.progress = progress, .sinks = {&memory}});
  return memory.studies().at(verb);
}

double number(const MemoryTable& table, const std::string& column, std::size_t row) {
  const Cell cell = table.column(column).at(row);
  if (const auto* const count = std::get_if<std::uint64_t>(&cell.value))
    return static_cast<double>(*count);
  return std::get<double>(cell.value);
}

/// Whether the row's interval holds the value, and is narrow enough for that to mean something.
bool holds(const MemoryTable& table, std::size_t row, double value, double width) {
  const double low = number(table, "ci_low", row);
  const double high = number(table, "ci_high", row);
  return low <= value && value <= high && high - low < width;
}

double chance_of(int face, int from) { return (face >= from ? 1.0 / 6 : 0) + (from - 1) / 36.0; }

struct Exact {
  double share = 0;
  double sole_win = 0;
  double score = 0;
};

/// Sums over every face of the contestant and of its two opponents.
Exact exact(int from, int others_from) {
  Exact all;
  for (int faces = 0; faces < 6 * 6 * 6; ++faces) {
    const int own = faces % 6 + 1;
    const int second = faces / 6 % 6 + 1;
    const int third = faces / 36 + 1;
    const double chance =
        chance_of(own, from) * chance_of(second, others_from) * chance_of(third, others_from);
    all.score += chance * (own - 3.5);
    if (own < second || own < third) continue;
    const int winners = 1 + (own == second ? 1 : 0) + (own == third ? 1 : 0);
    all.share += chance / winners;
    all.sole_win += winners == 1 ? chance : 0;
  }
  return all;
}

TEST_CASE("simulate finds a second game's exact shares of the win, by seat and in pairs") {
  const StudyResult result =
      study("simulate", {{"vary", "from=1,4,6"}, {"opponents", "keep:from=3"}, {"games", "60000"}});
  const MemoryTable& summary = result.tables.at("summary");
  const std::array froms = {1, 4, 6};
  for (std::size_t i = 0; i < froms.size(); ++i) {
    const Exact truth = exact(froms[i], 3);
    CHECK(holds(summary, i, truth.share, 0.02));
    CHECK(number(summary, "wins", i) / 60'000 == Approx(truth.sole_win).margin(0.008));
    CHECK(number(summary, "mean_score", i) == Approx(truth.score).margin(0.03));
    for (std::size_t seat = 0; seat < 3; ++seat)
      CHECK(holds(result.tables.at("seats"), 3 * i + seat, truth.share, 0.03));
  }
  CHECK(holds(result.tables.at("pairs"), 0, exact(4, 3).share - exact(1, 3).share, 0.012));
}

TEST_CASE("scores of either sign are compared, and a run stops at its precision") {
  const StudyResult result =
      study("simulate",
            {{"strategy", "keep,keep:from=4"}, {"objective", "score"}, {"precision", "0.05"}});
  const MemoryTable& summary = result.tables.at("summary");
  CHECK(summary.column("stop_reason").front() == Cell("precision"));
  CHECK(holds(summary, 0, 0, 0.1));
  CHECK(number(summary, "ci_low", 0) < 0);
  CHECK(holds(summary, 1, 0.75, 0.1));
  CHECK(holds(result.tables.at("pairs"), 0, 0.75, 0.1));
  CHECK(result.findings.back().starts_with("keep:from=4 "));
}

TEST_CASE("a tournament rates a second game's strategies, and plays each against each field") {
  const StudyResult result = study("tournament", {{"vary", "from=1,4"}, {"games", "60000"}});
  CHECK(result.tables.at("ratings").column("strategy").front() == Cell("keep:from=4"));
  CHECK(holds(result.tables.at("fields"), 0, exact(4, 1).share, 0.03));
  CHECK(holds(result.tables.at("fields"), 1, exact(1, 4).share, 0.03));
}

TEST_CASE("tune finds the value that is exactly the best") {
  const std::array froms = {1, 2, 3, 4, 5, 6};
  const std::int64_t best =
      std::ranges::max(froms, {}, [](int from) { return exact(from, 1).score; });
  const StudyResult result = study("tune", {{"strategy", "keep"},
                                            {"vary", "from=1..6"},
                                            {"objective", "score"},
                                            {"games", "200000"},
                                            {"generations", "8"}});
  CHECK(result.tables.at("best").column("value").front() == Cell(best));
  CHECK_THAT(result.findings.front(), mentions("a gain"));
}

TEST_CASE("a second game's tables are the same on any threads, and after resuming") {
  struct Recalls : Progress {
    void update(const Work& /*work*/, std::uint64_t finished, bool is_recalled) override {
      if (is_recalled) games = finished;
    }
    std::uint64_t games = 0;
  } recalls;
  const std::string folder =
      std::filesystem::temp_directory_path() / ("playout-reroll-" + std::to_string(getpid()));
  const auto simulate = [&](const char* games, const char* threads, const std::string& out) {
    return study(
        "simulate",
        {{"vary", "from=2,5"}, {"objective", "score"}, {"games", games}, {"threads", threads}},
        {.out = out, .resume = !out.empty()}, &recalls);
  };
  simulate("1234", "2", folder);
  const StudyResult resumed = simulate("5000", "2", folder);
  std::filesystem::remove_all(folder);
  CHECK(recalls.games == 1234);
  for (const auto& [name, table] : simulate("5000", "1", "").tables)
    CHECK(table.rows() == resumed.tables.at(name).rows());
}

TEST_CASE("the largest values add up exactly, and larger ones are refused") {
  const std::vector<std::int64_t> high(kLargestBatch, kLargestValue);
  const std::vector<std::int64_t> low(kLargestBatch, -kLargestValue);
  const Wide square = Wide{kLargestValue} * kLargestValue;
  CHECK((sums_of(low).sum == -Wide{kLargestValue} * kLargestBatch));
  CHECK((sum_of_squared_gaps(high, low) == 4 * square * kLargestBatch));
  CHECK((sums_of(std::vector<std::uint16_t>(kLargestBatch, 1023)).squares ==
         Wide{1023} * 1023 * kLargestBatch));
  CHECK_THROWS_AS(sum_of(std::vector<std::int64_t>{kLargestValue + 1}), std::out_of_range);

  Chunk chunk;
  TallyPart({"score"}).add(chunk.tally, 2, 0, {1, -square, square});
  CHECK((Decoder(Encoder().chunk(chunk).bytes()).chunk().tally == chunk.tally));
}

}  // namespace
}  // namespace playout::reroll
