// The one reader of users' tables, as spreadsheets save them and as people type them.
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

/// All that a reader needs to go on from a row.
struct Bookmark {
  playout::Bookmark place;
  Totals above;

  bool operator==(const Bookmark&) const = default;
};

struct Column {
  std::size_t index = 0;  ///< Of its cell in a row.
  std::string heading;
  int field = kNoField;  ///< kNoField for the user's own columns.
  int released_field = kNoField;
  bool is_noted = false;  ///< Whether a note says why it is not read.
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

  /// Without those that have neither a heading nor content.
  const std::vector<Column>& columns() const { return columns_; }
  std::uint64_t header_line() const { return header_line_; }
  bool has(int field) const { return contains(columns_, field, &Column::field); }

  /// Makes the columns of `field` the user's own, with a note that gives the `reason`.
  void release(int field, std::string_view reason);

  /// The next row that holds anything.
  std::optional<Row> next();

  /// The place from which the next row will be read.
  Bookmark bookmark() const { return {lines_.bookmark(), totals_}; }
  /// Goes on from the bookmark of any reader of the same source and format.
  void seek(const Bookmark& bookmark) {
    lines_.seek(bookmark.place);
    totals_ = bookmark.above;
  }

  /// What was assumed so far that the user should know of.
  std::vector<std::string> notes() const;

 private:
  std::uint64_t read_layout();
  std::optional<Row> next_filled();
  bool ends_table();
  std::optional<Row> next_as_written();
  std::vector<std::string> split_row(std::string_view first, std::uint64_t number);
  bool is_remark(std::string_view line) const;
  void name_columns(const std::vector<Row>& rows);
  void check_extra_count(Column& column, const std::vector<Row>& rows);
  void check_columns() const;
  void spread_headings(const std::vector<Row>& rows);
  void fit_to_columns(Row& row);

  Format format_;
  LineReader lines_;
  Layout layout_;
  bool is_list_ = false;  ///< An item on each line, and no header.
  /// Decided from the header alone, so that release() does not change which lines are rows.
  bool starts_with_field_ = false;
  bool has_spread_heading_ = false;
  std::vector<Column> columns_;
  SummaryColumns summary_columns_;
  Totals totals_;
  std::uint64_t header_line_ = 0;

  std::vector<std::string> column_notes_;
  struct {
    LineList titles;
    LineList comments;
    LineList empty;
    LineList headers;
    LineList totals;
  } skipped_;
  LineList short_rows_;
  LineList joined_rows_;
  LineList false_totals_;
};

}  // namespace playout::input
