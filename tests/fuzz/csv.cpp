// Every row of a table that is accepted fits its columns, survives being written as CSV, and is
// found again from its bookmark.
#include "experiments/table/csv.hpp"

#include "experiments/input/table_reader.hpp"
#include "solvers/science/hand.hpp"
#include "tests/base/scratch_file.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace playout {
namespace {

input::Format every_kind_of_field() {
  using Kind = input::Field::Kind;
  return {.fields = {{"hand", Kind::kCards, {"given", "deal"}},
                     {"board", Kind::kText},
                     {"card", Kind::kNumbered, {}, true},
                     {"tablets"},
                     {"gears"},
                     {"compasses"},
                     {"jokers", Kind::kCount, {"wild"}, true},
                     {"guild", Kind::kExtraCount}},
          .check_item = science::parse_hand};
}

void check_cell(const std::string& cell) {
  const auto count = unless_refused([&] { return input::parse_count_cell(cell, 1000); });
  require(!count || (*count >= 0 && *count <= 1000));

  const std::string written = csv_line({cell});
  input::RowSplitter splitter(',');
  require(splitter.add_line(std::string_view(written).substr(0, written.size() - 1)));
  require(splitter.cells().size() == 1);
  const std::string& read = splitter.cells().front();
  require(read == cell || read == "'" + cell);
  require(!read.starts_with('=') && !read.starts_with('@'));
  require(csv_line({read}) == written);
}

}  // namespace

void check_input(std::string_view bytes) {
  unless_refused([&] {
    const input::Source source(std::make_shared<input::File>(ScratchFile(bytes).path()), "");
    input::TableReader reader(source, every_kind_of_field());
    for (input::Bookmark place = reader.bookmark(); const auto row = reader.next();
         place = reader.bookmark()) {
      for (const input::Column& column : reader.columns()) check_cell(row->cells.at(column.index));
      reader.seek(place);
      require(reader.next() == row);
    }
    return reader.notes();
  });
}

}  // namespace playout
