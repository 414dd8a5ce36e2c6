// The reader of users' tables, as spreadsheets save them and as people type them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/line_reader.hpp"
#include "base/lists.hpp"
#include "experiments/input/format.hpp"
#include "experiments/input/layout.hpp"
#include "experiments/input/line_list.hpp"
#include "experiments/input/source.hpp"
#include "experiments/input/totals.hpp"

namespace playout::input {

/// The state that a reader needs to continue from a row.
struct Bookmark {
  playout::Bookmark place;
  Totals table;
  Totals section;  ///< Since the last summary row or header.

  bool operator==(const Bookmark&) const = default;
};

struct Column {
  std::size_t index = 0;  ///< The position of its cell in a row.
  std::string heading;
  int field = kNoField;          ///< kNoField for a column that is only copied to the results.
  int ignored_field = kNoField;  ///< The field that its heading names, if it is not read as that.
};

struct Row {
  std::uint64_t line = 0;
  std::vector<std::string> cells;  ///< One for every heading.

  bool operator==(const Row&) const = default;
};

/// Streams the rows of a table in bounded memory. Every InputError names the line.
class TableReader {
 public:
  /// Reads far enough to know the columns. The `source` must outlive the reader.
  TableReader(const Source& source, Format format);
  TableReader(const Source&& source, Format format) = delete;

  /// Leaves out the columns that have neither a heading nor content.
  const std::vector<Column>& columns() const { return columns_; }
  const Format& format() const { return format_; }
  std::uint64_t header_line() const { return layout_.header_line; }
  bool has(int field) const { return contains(columns_, field, &Column::field); }

  /// Stops reading the columns of `field`, with a note that gives the `reason`.
  void ignore(int field, std::string_view reason);

  /// The next row of data. It skips comments, empty rows, summary rows and repeated headers.
  std::optional<Row> next();

  /// The place from which the next row will be read.
  Bookmark bookmark() const { return {lines_.bookmark(), table_totals_, section_totals_}; }
  /// Continues from the bookmark of any reader of the same source and format.
  void seek(const Bookmark& bookmark);

  /// What the reader has assumed or skipped so far, for the user to check.
  std::vector<std::string> notes() const;

 private:
  std::vector<Row> read_sample();
  void settle_column(Column& column, const std::vector<Row>& sample);
  void check_columns() const;
  std::optional<Row> next_filled();
  bool is_summary(const Row& row, const Totals::Numbers& counts);
  std::optional<Row> next_as_written();
  void fit_to_columns(Row& row);

  Format format_;
  LineReader lines_;
  Layout layout_;
  std::vector<std::string> headings_;  ///< Those of the layout, or the one field of a list.
  /// The field of each heading. Unlike columns_, it never changes, so neither does what is a row.
  std::vector<int> fields_;
  std::vector<std::size_t> summed_;  ///< The cells that the totals add up.
  std::vector<Column> columns_;
  Totals table_totals_;
  Totals section_totals_;

  std::vector<std::string> column_notes_;
  LineList titles_, comments_, empty_rows_, repeated_headers_, summaries_;
  LineList short_rows_, joined_rows_, false_summaries_;
};

}  // namespace playout::input
