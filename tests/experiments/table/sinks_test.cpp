#include "experiments/table/csv.hpp"
#include "experiments/table/text_sink.hpp"
#include "tests/experiments/in_memory.hpp"

namespace playout {
namespace {

TableInfo sample_table() {
  return {.name = "wins",
          .columns = {"who", {"rate", Look::kPercent}, {"games", Look::kHidden}},
          .option_columns = {"level", {"seed", Look::kHidden}},
          .preview_rows = 2};
}

void add_sample_rows(TableSink& table) {
  table.set_options({0.999999999999, 7U});
  table.add({"=Ann, Jr", 1.0 / 3, 3000});
  table.set_options({0.5, 7U});
  table.add({"太郎", {}, -1});
  table.add({"Bo", 1.0, 1});
}

TEST_CASE("CSV rounds a result to ten digits, but never an option") {
  std::string text;
  CsvTable table(sample_table(), [&](std::string_view line) { text += line; });
  add_sample_rows(table);
  CHECK(text ==
        "who,rate,games,level,seed\n"
        "\"'=Ann, Jr\",0.3333333333,3000,0.999999999999,7\n"
        "太郎,,-1,0.5,7\n"
        "Bo,1,1,0.5,7\n");
}

TEST_CASE("memory keeps every cell as it was given") {
  MemorySink memory;
  memory.begin_study({"it"});
  add_sample_rows(*memory.open_table(sample_table()));
  CHECK(memory.studies().empty());
  memory.end_study();
  const MemoryTable& table = memory.studies().at("it").tables.at("wins");
  CHECK(table.rows().front() == Row{"=Ann, Jr", 1.0 / 3, 3000, 0.999999999999, 7U});
  CHECK(table.column("level") == Cells{0.999999999999, 0.5, 0.5});
}

TEST_CASE("a reader gets a study's own text, the first rows lined up, and the findings") {
  TextSink text;
  text.begin_study({.has_folder = true});
  text.finding("Ann wins.");
  TableSink& table = *text.open_table(sample_table());
  add_sample_rows(table);
  table.add({"Cy", 0.0, 1});
  text.show("Above\n");
  CHECK(text.text() ==
        "Above\n\n"
        "level           who          rate\n"
        "--------------  --------  -------\n"
        "0.999999999999  =Ann, Jr  33.333%\n"
        "0.5             太郎\n"
        "... and 2 more rows in wins.csv\n\n"
        "Ann wins.\n");
}

}  // namespace
}  // namespace playout
