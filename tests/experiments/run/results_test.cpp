#include <set>

#include "experiments/table/csv.hpp"
#include "sim/sevens/policy.hpp"
#include "tests/experiments/in_memory.hpp"

namespace playout {
namespace {

TEST_CASE("options follow a table's own columns, with their types") {
  const MemoryTable table =
      result_of(
          request_for("sevens.simulate", "strategy = 'lanes'\ngames = 10\nconfidence = '90%'"))
          .tables.at("summary");
  CHECK(table.column("confidence") == Cells{0.9});
  CHECK(table.column("seed") == Cells{1U});
  CHECK(table.column("opening") == Cells{"any"});
  CHECK(!contains(table.columns(), "engine"));
}

TEST_CASE("no two points of a grid give the same row") {
  const ScratchFolder folder;
  const auto [kind, keys] = GENERATE(table<std::string, std::string>({
      {"sevens.simulate", "games = [100, 200]"},
      {"sevens.simulate", "games = [1000, 2000]\nprecision = 0.3"},
      {"sevens.simulate", "games = 100\nthreads = [1, 2]"},
      {"sevens.tournament", "games = [100, 200]\nfield_games = 10"},
      {"sevens.train", "games = [40, 41]\nrounds = 2"},
      {"sevens.exact", "game = [0, 1]\ngames = 2\nstrategy = 'first'\nopponents = 'first'"},
      {"sevens.exact", "game = 0\nhand = [1, 2]\nstrategy = 'first'\nopponents = 'first'"},
      {"sevens.replay", "game = 0\nstrategy = ['first', 'lanes']"},
      {"sevens.advise", "hand = 'AC 2C 3C 4C 5C 6C 7C 8C 9C 10C JC QC KC'\nsamples = [1, 2]"},
      {"science.table",
       "tablets = ['0..1', '1..2']\ngears = 0\ncompasses = 0\njokers = ['1', '1..2']"},
  }));
  CAPTURE(kind, keys);
  const StudyResult result = result_of(request_for(kind, keys, {folder / "out"}));
  for (const auto& [name, table] : result.tables) {
    CAPTURE(name);
    std::set<std::string> lines;
    for (const Row& row : table.rows()) lines.insert(csv_line(row));
    CHECK(lines.size() == table.rows().size());
  }
}

TEST_CASE("a strategy has one label in every table, which tells it from the study's others") {
  const ScratchFolder folder;
  const std::string a = folder.write("a/train/trained.policy", to_string(sevens::Policy()));
  const std::string b = folder.write("b/train/trained.policy", to_string(sevens::Policy()));
  const std::string keys = "games = 10\nstrategy = 'first,lanes'\n";

  const StudyResult one =
      result_of(request_for("sevens.simulate", keys + "opponents = '" + a + "'"));
  const StudyResult grid = result_of(
      request_for("sevens.simulate", keys + "opponents = ['" + a + "', 'first+" + b + "+first']"));
  for (const char* table : {"summary", "seats", "convergence", "pairs"}) {
    CHECK(one.tables.at(table).column("opponents").front() == Cell("trained.policy"));
    const Cells opponents = grid.tables.at(table).column("opponents");
    CHECK(opponents.front() == Cell("a/train/trained.policy"));
    CHECK(opponents.back() == Cell("first+b/train/trained.policy+first"));
  }
  CHECK(grid.findings.front().starts_with("opponents = a/train/trained.policy: "));
}

}  // namespace
}  // namespace playout
