#include "experiments/studies/batch.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include <fmt/core.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include "base/text.hpp"
#include "experiments/driver/interrupt.hpp"
#include "experiments/input/source.hpp"
#include "experiments/output/console.hpp"

namespace playout {
namespace {

constexpr std::size_t kRowsInBlock = 256;
constexpr std::size_t kBytesInBlock = std::size_t{1} << 18U;

/// The user's columns that go into the results.
struct Carried {
  std::vector<std::size_t> cells;
  std::vector<Column> columns;
};

Carried carry_through(const std::vector<input::Column>& found, const Batch& batch,
                      const Settings& settings) {
  std::set<std::string> ours;
  for (const Column& column : batch.columns) ours.insert(column.name);
  const bool is_own_output = std::ranges::all_of(ours, [&](const std::string& name) {
    return std::ranges::count(found, name, &input::Column::heading) == 1;
  });
  for (const Setting& setting : settings.all()) {
    if (setting.option->effect == Effect::kResults) ours.insert(setting.option->name);
  }

  Carried carried;
  std::set<std::string> taken = ours;
  std::map<std::string, int> copies;
  for (const input::Column& column : found) {
    if (column.field != input::kNoField) continue;
    if (is_own_output && ours.contains(column.heading)) continue;
    // Under its own heading, a released column would rival ours when the results are read again.
    const auto is_rival = [&](const std::string& name) {
      return column.released_field != input::kNoField &&
             column.released_field == field_named(batch.format, name);
    };
    const bool collides =
        ours.contains(lower_case(column.heading)) || std::ranges::any_of(ours, is_rival);
    const std::string stem = (collides ? "input_" : "") + column.heading;
    std::string name = stem;
    while (!taken.insert(lower_case(name)).second) {
      name = fmt::format("{}_{}", stem, ++copies[lower_case(stem)] + 1);
    }
    carried.cells.push_back(column.index);
    carried.columns.emplace_back(name);
  }
  return carried;
}

input::TableReader start_reading(input::Source& source, const Batch& batch) {
  input::TableReader reader(source.from_start(), batch.format);
  try {
    batch.choose_columns(reader);
  } catch (const InputError& error) {
    throw InputError(fmt::format("line {}: {}", reader.header_line(), error.what()));
  }
  return reader;
}

/// Returns the number of rows.
std::uint64_t check_rows(input::Source& source, const Batch& batch) {
  input::TableReader reader = start_reading(source, batch);
  std::uint64_t rows = 0;
  for (; const std::optional<input::Row> row = reader.next(); ++rows) {
    try {
      batch.check(BatchRow(*row, reader.columns()));
    } catch (const PlacedError& error) {
      throw InputError(fmt::format("line {}, {}", row->line, error.what()));
    } catch (const InputError& error) {
      throw InputError(fmt::format("line {}: {}", row->line, error.what()));
    }
  }
  std::vector<std::string> notes = reader.notes();
  if (rows == 0) notes.emplace_back("there are no rows below the header");
  for (const std::string& note : notes) {
    print_message(fmt::format("playout: note: {}: {}", source.name(), note));
  }
  return rows;
}

std::vector<input::Row> read_block(input::TableReader& reader) {
  if (interrupt_requested()) throw Interrupted();
  std::vector<input::Row> block;
  for (std::size_t bytes = 0; block.size() < kRowsInBlock && bytes < kBytesInBlock;) {
    std::optional<input::Row> row = reader.next();
    if (!row) break;
    for (const std::string& cell : row->cells) bytes += sizeof(std::string) + cell.size();
    block.push_back(std::move(*row));
  }
  return block;
}

void answer_rows(input::TableReader& reader, const Batch& batch, const Carried& carried,
                 const std::function<void(std::vector<Row>)>& write) {
  const auto read = [&](tbb::flow_control& flow) {
    std::vector<input::Row> block = read_block(reader);
    if (block.empty()) flow.stop();
    return block;
  };
  const auto answer = [&](const std::vector<input::Row>& block) {
    std::vector<Row> answers;
    answers.reserve(block.size());
    for (const input::Row& row : block) {
      Row& cells = answers.emplace_back(batch.answer(BatchRow(row, reader.columns())));
      cells.insert(cells.begin(), carried.cells.size(), Cell());
      for (std::size_t i = 0; i < carried.cells.size(); ++i) cells[i] = row.cells[carried.cells[i]];
    }
    return answers;
  };
  using Mode = tbb::filter_mode;
  tbb::parallel_pipeline(
      4 * tbb::this_task_arena::max_concurrency(),
      tbb::make_filter<void, std::vector<input::Row>>(Mode::serial_in_order, read) &
          tbb::make_filter<std::vector<input::Row>, std::vector<Row>>(Mode::parallel, answer) &
          tbb::make_filter<std::vector<Row>, void>(Mode::serial_in_order, write));
}

template <typename Read>
auto naming_file(const input::Source& source, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw PlacedError(source.name(), error.what());
  }
}

}  // namespace

bool BatchRow::has_column(int field) const {
  return std::ranges::count(columns_, field, &input::Column::field) > 0;
}

void BatchRow::read(int field, const std::function<void(std::string_view)>& use) const {
  for (const input::Column& column : columns_) {
    if (column.field != field || input::says_nothing(row_.cells[column.index])) continue;
    try {
      use(row_.cells[column.index]);
    } catch (const InputError& error) {
      throw PlacedError("column " + quote(column.heading), error.what());
    }
  }
}

Option input_option(const std::string& rows) {
  return {.name = "input",
          .help = "a CSV or text file of " + rows + ", one a row; - for standard input",
          .type = path_type(),
          .effect = Effect::kRows};
}

Job prepare_batch(const Settings& settings, Batch batch) {
  const std::shared_ptr<input::Source> source = input::Source::open(settings.text("input"));
  const std::uint64_t rows = naming_file(*source, [&] { return check_rows(*source, batch); });

  auto run = [=, batch = std::move(batch)](Driver& driver, Results& results) {
    input::TableReader reader = naming_file(*source, [&] { return start_reading(*source, batch); });
    const Carried carried = carry_through(reader.columns(), batch, settings);
    std::vector<Column> columns = carried.columns;
    columns.insert(columns.end(), batch.columns.begin(), batch.columns.end());
    Table& table = results.table(batch.table, columns);

    const Work work{.items = rows, .unit = "rows"};
    std::uint64_t finished = 0;
    driver.report(work, finished);
    const auto write = [&](std::vector<Row> answers) {
      for (Row& answer : answers) table.add(std::move(answer));
      driver.report(work, finished += answers.size());
    };
    naming_file(*source, [&] { answer_rows(reader, batch, carried, write); });
  };
  return {with_commas(rows) + " rows", std::move(run)};
}

}  // namespace playout
