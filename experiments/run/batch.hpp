// `--input FILE`: runs a study on every row of a user's table, and keeps the rows' order.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/input_error.hpp"
#include "base/text.hpp"
#include "experiments/input/table_reader.hpp"
#include "experiments/run/study.hpp"

namespace playout {

/// One row of the user's table, whose cells are looked up by field.
class BatchRow {
 public:
  BatchRow(const input::Row& row, const std::vector<input::Column>& columns)
      : row_(row), columns_(columns) {}

  bool has_column(int field) const { return contains(columns_, field, &input::Column::field); }

  /// Calls `use` with each filled cell of `field`, and adds the column to any InputError.
  void read(int field, const auto& use) const {
    for (const input::Column& column : columns_) {
      if (column.field != field || input::is_blank(row_.cells[column.index])) continue;
      try {
        use(std::string_view(row_.cells[column.index]));
      } catch (const InputError& error) {
        throw PlacedError("column " + quote(column.heading), error.what());
      }
    }
  }

 private:
  const input::Row& row_;
  const std::vector<input::Column>& columns_;
};

/// What a study does with a table.
struct Batch {
  input::Format format;
  /// Tells the reader which columns to ignore, and throws InputError if a needed one is missing.
  std::function<void(input::TableReader&)> choose_columns;
  std::string table;
  std::vector<Column> columns;
  /// Columns that the output has only with some options. They need not be among `columns`. If the
  /// input is playout's own output, neither `columns` nor these are copied from it.
  std::vector<std::string> optional_columns;
  /// Throws any InputError that `answer` would throw, but does not compute the answer.
  std::function<void(const BatchRow&)> check;
  /// Called from many threads at once.
  std::function<Row(const BatchRow&)> answer;
  /// Optional. Returns the `optional_columns` to add after `columns` for this file.
  std::function<std::vector<Column>(const input::TableReader&)> further_columns;
};

/// `rows` says what the file holds: "hands".
Option input_option(const std::string& rows);
Option encoding_option();
Option header_line_option();
Option column_option();

/// Checks the whole input file first, so that nothing is written if it has a mistake.
/// The job's items are the file's rows.
Job prepare_batch(const Settings& settings, Environment& environment, Batch batch);

}  // namespace playout
