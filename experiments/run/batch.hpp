// `--input FILE`: a study's answer for every row of a user's table, in the same order.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "experiments/input/table_reader.hpp"
#include "experiments/run/study.hpp"

namespace playout {

/// One row of the user's table, by field.
class BatchRow {
 public:
  BatchRow(const input::Row& row, const std::vector<input::Column>& columns)
      : row_(row), columns_(columns) {}

  bool has_column(int field) const { return contains(columns_, field, &input::Column::field); }

  /// Calls `use` with each filled cell of `field`, and puts the column in its InputError.
  void read(int field, const std::function<void(std::string_view cell)>& use) const;

 private:
  const input::Row& row_;
  const std::vector<input::Column>& columns_;
};

struct Batch {
  input::Format format;
  /// Releases the columns that the study won't read, and throws InputError if it lacks one.
  std::function<void(input::TableReader&)> choose_columns;
  std::string table;
  std::vector<Column> columns;
  /// Columns that the output has only with some options, or in some releases. They need not be
  /// among `columns`. Both kinds are dropped from an input file that is playout's own output.
  std::vector<std::string> optional_columns;
  /// Throws the InputError that `answer` would, without the work.
  std::function<void(const BatchRow&)> check;
  /// Called from many threads at once.
  std::function<Row(const BatchRow&)> answer;
  /// Optional. Those of the `optional_columns` that follow `columns` because of what the file has.
  std::function<std::vector<Column>(const input::TableReader&)> further_columns;
};

/// `rows` says what the file holds: "hands".
Option input_option(const std::string& rows);
Option encoding_option();

/// Checks the whole of the file that the `input` option names, so that a bad one writes nothing.
/// The job's items are the file's rows.
Job prepare_batch(const Settings& settings, Environment& environment, Batch batch);

}  // namespace playout
