#include "experiments/input/table_reader.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/text.hpp"

namespace playout::input {
namespace {

bool is_empty(const std::string& cell) { return cell.empty(); }

bool has_only_digits(std::string_view cell) {
  return cell.find_first_not_of("0123456789") == std::string_view::npos;
}

/// A lone symbol may be an unknown tick, or a dash that a wrong encoding has garbled. Its column is
/// still read, so the cell is refused and no score silently lacks the column.
bool may_be_extra_count(std::string_view cell) {
  return extra_count_in(cell) || (cell.size() <= 3 && std::ranges::none_of(cell, is_ascii));
}

/// Whether the two rows differ at most in letter case and in empty cells at their ends.
bool repeats(const std::vector<std::string>& cells, const std::vector<std::string>& headings) {
  const auto [cell, heading] = std::ranges::mismatch(cells, headings, equal_ignoring_case);
  return std::all_of(cell, cells.end(), is_empty) && std::all_of(heading, headings.end(), is_empty);
}

/// The first of `rows` whose cell in `column` fails the `test`, or null.
const Row* first_failing(const std::vector<Row>& rows, const Column& column, const auto& test) {
  const auto found = std::ranges::find_if(rows, [&](const Row& row) {
    return column.index < row.cells.size() && !test(row.cells[column.index]);
  });
  return found == rows.end() ? nullptr : &*found;
}

}  // namespace

TableReader::TableReader(const Source& source, Format format)
    : format_(std::move(format)),
      lines_(std::bind_front(&Source::read, &source)),
      layout_(find_layout(lines_, format_)),
      headings_(layout_.headings.empty() ? std::vector{format_.fields.front().name}
                                         : layout_.headings),
      fields_(list_of(headings_, std::bind_front(&Format::field_named, &format_))) {
  while (lines_.bookmark().line < header_line()) {
    const std::string_view line = lines_.next().value_or("");
    LineList& filled = is_comment(line) ? comments_ : titles_;
    if (!is_markup(line)) (is_empty_row(line) ? empty_rows_ : filled).add(lines_.line_number());
  }
  for (const std::size_t i :
       order_by(fields_.size(), [&](std::size_t at) { return fields_[at]; })) {
    if (format_.is(fields_[i], Field::Kind::kCount) && summed_.size() < Totals::kColumns)
      summed_.push_back(i);
  }
  const std::vector<Row> sample = read_sample();
  for (std::size_t i = 0; i < headings_.size(); ++i) {
    Column column{i, headings_[i], fields_[i]};
    if (column.heading.empty() && first_failing(sample, column, is_empty) == nullptr) continue;
    settle_column(column, sample);
    columns_.push_back(column);
  }
  at_place(fmt::format("line {}", header_line()), [&] { check_columns(); });
}

/// The first rows, which show what each column holds. Leaves the reader at the first row.
std::vector<Row> TableReader::read_sample() {
  constexpr std::uint64_t kSampleLines = 1000;
  seek({layout_.first_row});
  std::vector<Row> rows;
  while (lines_.line_number() < header_line() + kSampleLines &&
         lines_.bookmark().offset < layout_.first_row.offset + kLongestLine) {
    std::optional<Row> row = next_as_written();
    if (!row) break;
    rows.push_back(std::move(*row));
  }
  seek({layout_.first_row});
  return rows;
}

/// Decides from a column's cells what its heading alone leaves open.
void TableReader::settle_column(Column& column, const std::vector<Row>& sample) {
  const auto all = [&](const auto& test) { return first_failing(sample, column, test) == nullptr; };
  if (format_.given_columns.contains(lower_case(column.heading))) return;
  if (column.heading.empty()) {
    column.heading = fmt::format("column_{}", column.index + 1);
    // A spreadsheet saves a heading that is merged over several columns only in the first of them.
    const int before = columns_.empty() ? kNoField : columns_.back().field;
    const auto is_no_card = [&](const std::string& cell) {
      return is_blank(cell) || has_only_digits(cell) || !format_.is_item(cell);
    };
    if (!format_.holds_cards(before) || all(is_no_card)) return;
    column.field = before;
    column_notes_.push_back(fmt::format(
        "line {} has no heading over some cards; they are read with the column before them",
        header_line()));
  } else if (format_.is(column.field, Field::Kind::kExtraCount)) {
    const std::string& name = format_.fields[column.field].name;
    if (const Row* const other = first_failing(sample, column, may_be_extra_count)) {
      column_notes_.push_back(fmt::format(
          "column {} is not read as {}: line {} has {}, which is not a count from 0 to {}",
          quote(column.heading), name, other->line, quote(other->cells[column.index]), kMostExtra));
      column.ignored_field = std::exchange(column.field, kNoField);
    } else {
      column_notes_.push_back(fmt::format("column {} is read as {}; if it holds points, add {}",
                                          quote(column.heading), name,
                                          column_flag(column.heading, "none")));
    }
  } else if (format_.is(column.field, Field::Kind::kText) ||
             format_.is(column.field, Field::Kind::kCards)) {
    if (std::ranges::count(headings_, "") + 1 < std::ssize(headings_) && all(has_only_digits) &&
        !all(is_empty))
      column.field = kNoField;
  }
}

void TableReader::check_columns() const {
  for (const auto& [heading, field] : format_.given_columns) {
    if (contains(headings_, heading, lower_case)) continue;
    throw InputError(fmt::format("--column names {}, which is not a heading; {}", quote(heading),
                                 suggest(heading, list_of(headings_, printable))));
  }
  for (int index = 0; std::cmp_less(index, format_.fields.size()); ++index) {
    const Field& field = format_.fields[index];
    const auto first = std::ranges::find(columns_, index, &Column::field);
    // A typo matters where it would hide an optional column, or one of several numbered columns.
    const bool may_be_hidden =
        field.refuses_typos && has(index) == (field.kind == Field::Kind::kNumbered);
    for (const Column& column : columns_) {
      if (column.field == index && &column != &*first && !field.may_repeat() &&
          !headings_[column.index].empty()) {
        throw InputError(
            fmt::format("the columns {} and {} both give the {}; to read only the first, add {}",
                        quote(first->heading), quote(column.heading), field.name,
                        column_flag(column.heading, "none")));
      }
      if (column.field == kNoField && may_be_hidden) format_.refuse_typo(column.heading, index);
    }
  }
}

void TableReader::ignore(int field, std::string_view reason) {
  for (Column& column : columns_) {
    if (column.field != field) continue;
    column.ignored_field = std::exchange(column.field, kNoField);
    column_notes_.push_back(
        fmt::format("column {} is not read: {}", quote(column.heading), reason));
  }
}

void TableReader::seek(const Bookmark& bookmark) {
  lines_.seek(bookmark.place);
  table_totals_ = bookmark.table;
  section_totals_ = bookmark.section;
}

std::optional<Row> TableReader::next_filled() {
  // A first column of names may hold "#1 fan", so such a line is a row if it has enough cells.
  const auto is_name = [&](std::string_view line) {
    const std::size_t separators = std::ranges::count(line, layout_.separator);
    return fields_.front() == kNoField &&
           separators >= (trim(line).starts_with("# ") ? headings_.size() - 1 : 1);
  };
  while (const std::optional<std::string_view> line = lines_.next()) {
    Row row{.line = lines_.line_number()};
    if (is_markup(*line)) continue;
    if (is_comment(*line) && !is_name(*line)) {
      comments_.add(row.line);
      continue;
    }
    if (!is_empty_row(*line)) row.cells = layout_.split(*line, lines_);
    if (lines_.line_number() != row.line) joined_rows_.add(row.line);
    if (!std::ranges::all_of(row.cells, is_blank)) return row;
    empty_rows_.add(row.line);
  }
  return std::nullopt;
}

/// A summary has a label, and either matches the rows above it or ends the table.
bool TableReader::is_summary(const Row& row, const Totals::Numbers& counts) {
  const std::optional<SummaryLabel> label = summary_label(row.cells);
  if (!label) return false;
  bool matches = section_totals_.matches(counts, *label) || table_totals_.matches(counts, *label);
  for (std::size_t i = 0; i < std::min(fields_.size(), row.cells.size()); ++i) {
    const std::string& cell = row.cells[i];
    if (format_.holds_cards(fields_[i]) && !is_blank(cell) && format_.is_item(cell))
      matches = false;
  }
  if (matches) return true;
  const playout::Bookmark place = lines_.bookmark();
  const std::optional<Row> following = next_filled();
  lines_.seek(place);
  if (!label->follows_cell && (!following || repeats(following->cells, headings_))) return true;
  false_summaries_.add(row.line);
  return false;
}

std::optional<Row> TableReader::next_as_written() {
  while (std::optional<Row> row = next_filled()) {
    Totals::Numbers counts;
    for (std::size_t i = 0; i < summed_.size(); ++i) {
      if (summed_[i] < row->cells.size()) counts[i] = number_in(row->cells[summed_[i]]);
    }
    // Files that were joined end to end repeat their header.
    const bool is_header = repeats(row->cells, headings_);
    if (!is_header && !is_summary(*row, counts)) {
      table_totals_.add(counts);
      section_totals_.add(counts);
      return row;
    }
    (is_header ? repeated_headers_ : summaries_).add(row->line);
    section_totals_ = {};
  }
  return std::nullopt;
}

/// Gives `row` one cell for each heading, or throws InputError.
void TableReader::fit_to_columns(Row& row) {
  std::vector<std::string>& cells = row.cells;
  const Column& last = columns_.back();
  const std::size_t width = last.index + 1;
  if (cells.size() < width) {
    const auto is_read = [&](const Column& c) {
      return c.field != kNoField && c.index < cells.size();
    };
    if (std::ranges::none_of(columns_, is_read)) {
      throw InputError(
          fmt::format("line {}: {} has {} of the header's {} cells; use the header's separator, or "
                      "start a comment with #",
                      row.line, quote(cells.front()), cells.size(), width));
    }
    short_rows_.add(row.line);
  }
  while (cells.size() > width && cells.back().empty()) cells.pop_back();
  auto column = columns_.begin();
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (i < width && column->index == i) {
      ++column;
    } else if (i >= width && format_.is(last.field, Field::Kind::kCards)) {
      cells[last.index].append(1, layout_.separator).append(cells[i]);
    } else if (!cells[i].empty()) {
      throw InputError(
          fmt::format("line {}, column {}: {} has no heading; add one, or quote a cell that holds "
                      "the separator",
                      row.line, i + 1, quote(cells[i])));
    }
  }
  cells.resize(width);
}

std::optional<Row> TableReader::next() {
  std::optional<Row> row = next_as_written();
  if (row) fit_to_columns(*row);
  if (row && layout_.headings.empty()) {
    if (const auto error = format_.item_error(row->cells.front())) {
      throw InputError(fmt::format("line {}: {}", row->line, *error));
    }
  }
  return row;
}

std::vector<std::string> TableReader::notes() const {
  std::vector<std::string> reasons = {
      titles_.describe("is", "are",
                       fmt::format("above the table (line {} is the header)", header_line())),
      comments_.describe("starts", "start", "with #"), empty_rows_.describe("is", "are", "empty"),
      repeated_headers_.describe("repeats", "repeat", "the header"),
      summaries_.describe("is", "are", "labelled as totals")};
  std::erase(reasons, "");
  const std::int64_t skipped = titles_.size() + comments_.size() + empty_rows_.size() +
                               repeated_headers_.size() + summaries_.size();
  std::vector<std::string> notes = column_notes_;
  notes.erase(std::ranges::unique(notes).begin(), notes.end());
  append_all(
      notes,
      {short_rows_.describe("is", "are",
                            "shorter than the header; the missing cells are read as empty"),
       joined_rows_.describe(
           "opens", "open",
           "a quote that a later line closes; the text between is read as one cell, not as rows"),
       false_summaries_.describe(
           "is", "are", "read like any row, despite the label: the rows above give other totals"),
       skipped == 0 ? "" : "skipped " + counted(skipped, "row") + ": " + join(reasons, "; ")});
  std::erase(notes, "");
  return notes;
}

}  // namespace playout::input
