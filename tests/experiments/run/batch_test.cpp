#include "experiments/run/packed_rows.hpp"
#include "tests/experiments/in_memory.hpp"

namespace playout {
namespace {

/// Row `i` has the id `i` and `i % 9` gears, and some rows are odd in form.
std::string hands_file(const ScratchFolder& folder, int rows) {
  std::string text = "id,tablets,gears,compasses\n";
  for (int i = 0; i < rows; ++i) {
    text += (i % 7 == 0 ? "\"" + std::to_string(i) + "\n\"" : std::to_string(i)) + ",0," +
            std::to_string(i % 9) + (i % 11 == 0 ? ",0\r\n# a note\n\n" : ",0\n");
  }
  return "input = '" + folder.write("hands.csv", text) + "'\n";
}

/// Checks the rows as they come, and keeps none.
struct RowChecker : Sink, TableSink {
  int rows = 0;
  int wrong = 0;

  TableSink* open_table(const TableInfo& /*table*/) override { return this; }
  void set_options(const Row& /*options*/) override {}
  void add(const Row& row) override {
    const int gears = rows % 9;
    if (row[0] != Cell(std::to_string(rows++)) || row[5] != Cell(gears * gears)) ++wrong;
  }
};

TEST_CASE("rows of any cells are read back from their records") {
  const Row row = {{},
                   true,
                   INT64_MIN,
                   UINT64_MAX,
                   -0.5,
                   "",
                   "12345678",
                   std::string("é\0x", 4),
                   std::string(100, '\xFF')};
  std::vector<std::uint64_t> records;
  for (int copy = 0; copy < 2; ++copy) {
    for (const Cell& cell : row) pack_cell(cell, records);
  }
  std::span<const std::uint64_t> rest = records;
  Row read(row.size(), "stale");
  for (int copy = 0; copy < 2; ++copy) {
    unpack_row(rest, read);
    CHECK(read == row);
  }
  CHECK(rest.empty());
}

TEST_CASE("a file's rows go on from where they were stopped, on any threads") {
  const ScratchFolder folder;
  const Request request = request_for("science.score", hands_file(folder, 5000),
                                      {.out = folder / "out", .resume = true});
  Witness stopper;
  stopper.cancel_at = 1200;
  CHECK_THROWS_AS(result_of(request, stopper.context()), Interrupted);

  Witness witness;
  RowChecker checker;
  Context context = witness.context();
  context.threads = GENERATE(1, 5);
  context.sinks = {&checker};
  run(request, built_in_catalog(), context);
  CHECK(witness.recalled == 1200);
  CHECK(checker.rows == 5000);
  CHECK(checker.wrong == 0);
}

TEST_CASE("a file with more rows than its index can mark keeps them all in order", "[slow]") {
  const ScratchFolder folder;
  RowChecker checker;
  run(request_for("science.score", hands_file(folder, 900'000)), built_in_catalog(),
      {.threads = 3, .sinks = {&checker}});
  CHECK(checker.rows == 900'000);
  CHECK(checker.wrong == 0);
}

TEST_CASE("rules that are given overrule a file's column, in a resumed run and in its record too") {
  const ScratchFolder folder;
  const std::string input =
      "input = '" + folder.write("deals.csv", "deal,rules\nW,published\n") + "'\n";
  const RunOptions resume{.out = folder / "out", .resume = true};
  const auto rules_in = [](const Request& request) {
    return result_of(request).tables.at("solutions").column("rules");
  };
  for (const auto& [key, rules] :
       {std::pair("", "published"), std::pair("rules = 'classic'", "classic")}) {
    run(request_for("dimension.solve", input + key, resume), built_in_catalog(), {});
    std::ifstream table(folder / "out/it/solutions.csv");
    CHECK(std::string(std::istreambuf_iterator<char>(table), {})
              .ends_with(std::string(rules) + "\n"));
    CHECK(rules_in(read_config(folder / "out/run.toml")) == Cells{rules});
  }
}

}  // namespace
}  // namespace playout
