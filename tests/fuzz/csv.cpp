// If a table is accepted, each row has a cell for every column, each cell can be written as CSV and
// read back, and a reader that seeks to a row's bookmark reads the same row.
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
          .main_fields = {0, 2, 3, 4, 5},
          .check_item = science::parse_hand};
}

void check_cell(const std::string& cell) {
  const auto count = unless_refused([&] { return input::parse_count_cell(cell, 1000); });
  require(!count || (*count >= 0 && *count <= 1000));

  const std::string written = csv_line({cell});
  LineReader lines(
      [&](std::uint64_t offset, std::size_t size) { return written.substr(offset, size); });
  input::RowSplitter row(lines.next().value_or(""), ',', lines);
  const std::string read = row.next();
  require(row.at_end());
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
