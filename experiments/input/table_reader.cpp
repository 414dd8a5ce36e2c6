#include "experiments/input/table_reader.hpp"

#include <algorithm>
#include <functional>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/input/aligned.hpp"

namespace playout::input {
namespace {

/// The layout and the columns are judged on this many lines, or on kLongestLine bytes.
constexpr std::size_t kLinesAhead = 1000;

bool is_empty(const std::string& cell) { return cell.empty(); }

/// Whether the two rows differ at most in letter case and in empty cells at their ends.
bool repeats(const std::vector<std::string>& cells, const std::vector<std::string>& headings) {
  const auto [cell, heading] = std::ranges::mismatch(cells, headings, equal_ignoring_case);
  return std::all_of(cell, cells.end(), is_empty) && std::all_of(heading, headings.end(), is_empty);
}

bool is_number(std::string_view cell) {
  return cell.find_first_not_of("0123456789") == std::string_view::npos;
}

bool all_in_column(const std::vector<Row>& rows, std::size_t index, const auto& holds) {
  return std::ranges::all_of(
      rows, [&](const Row& row) { return index >= row.cells.size() || holds(row.cells[index]); });
}

}  // namespace

TableReader::TableReader(const Source& source, Format format)
    : format_(std::move(format)), lines_(std::bind_front(&Source::read, &source)) {
  const std::uint64_t end_of_sample = read_layout();
  summary_columns_ = SummaryColumns(layout_.headings, format_);
  for (const std::string& heading : layout_.headings) {
    columns_.push_back({columns_.size(), heading, field_named(format_, heading)});
  }
  starts_with_field_ = columns_.front().field != kNoField;

  const Bookmark first_row = bookmark();
  std::vector<Row> rows;
  while (lines_.bookmark().line < end_of_sample) {
    std::optional<Row> row = next_as_written();
    if (!row) break;
    rows.push_back(std::move(*row));
  }
  seek(first_row);
  name_columns(rows);
  check_columns();
  spread_headings(rows);
}

/// Leaves the reader below the header, and returns the line after those that it judged.
std::uint64_t TableReader::read_layout() {
  std::vector<Line> lines;
  std::vector starts = {lines_.bookmark()};
  for (std::size_t size = 0; lines.size() < kLinesAhead && size < kLongestLine;) {
    const std::optional<std::string_view> text = lines_.next();
    if (!text) break;
    size += text->size();
    lines.push_back({starts.back().line, std::string(*text)});
    starts.push_back(lines_.bookmark());
  }
  layout_ = find_layout(lines, format_);
  header_line_ = lines[layout_.header].number;
  is_list_ = layout_.headings.empty();
  if (is_list_) layout_.headings = {format_.fields.front().name};
  for (const auto& [number, text] : std::span(lines).first(layout_.header)) {
    if (is_markup(text) || declares_separator(text)) continue;
    LineList& other = is_comment(text) ? skipped_.comments : skipped_.titles;
    (is_empty_row(text) ? skipped_.empty : other).add(number);
  }
  lines_.seek(starts[layout_.first_row]);
  return starts.back().line;
}

void TableReader::name_columns(const std::vector<Row>& rows) {
  std::erase_if(columns_, [&](const Column& column) {
    return column.heading.empty() && all_in_column(rows, column.index, is_empty);
  });
  for (Column& column : columns_) {
    if (column.heading.empty()) column.heading = fmt::format("column_{}", column.index + 1);
    if (column.field == kNoField) continue;
    const Field::Kind kind = format_.fields[column.field].kind;
    if (kind == Field::Kind::kExtraCount) check_extra_count(column, rows);
    const bool is_text = kind == Field::Kind::kText || kind == Field::Kind::kCards;
    if (is_text && columns_.size() > 1 && all_in_column(rows, column.index, is_number) &&
        !all_in_column(rows, column.index, is_empty)) {
      column.field = kNoField;
    }
  }
}

/// A column such as "Guild" may hold a count or points. The guess may be wrong, so it gets a note.
void TableReader::check_extra_count(Column& column, const std::vector<Row>& rows) {
  const auto other = std::ranges::find_if(rows, [&](const Row& row) {
    return column.index < row.cells.size() && !extra_count_in(row.cells[column.index]);
  });
  const std::string& meaning = format_.fields[column.field].name;
  if (other == rows.end()) {
    column_notes_.push_back(fmt::format("column {} is read as {}; rename it if it holds points",
                                        quote(column.heading), meaning));
    return;
  }
  column_notes_.push_back(fmt::format(
      "column {} is not read as {}: line {} has {}, which is no count from 0 to {}",
      quote(column.heading), meaning, other->line, quote(other->cells[column.index]), kMostExtra));
  column.field = kNoField;
  column.is_noted = true;
}

void TableReader::check_columns() const {
  for (int index = 0; std::cmp_less(index, format_.fields.size()); ++index) {
    const Field& field = format_.fields[index];
    const bool numbered = field.kind == Field::Kind::kNumbered;
    const bool guarded = field.refuses_typos && has(index) == numbered;
    const Column* first = nullptr;
    for (const Column& column : columns_) {
      if (column.field == index && first != nullptr && !field.may_repeat()) {
        throw InputError(fmt::format("line {}: the columns {} and {} both give the {}; rename one",
                                     header_line_, quote(first->heading), quote(column.heading),
                                     field.name));
      }
      if (column.field == index) first = &column;
      if (column.field == kNoField && guarded && resembles(field, column.heading)) {
        throw InputError(
            fmt::format("line {}, column {}: did you mean \"{}{}\"? Name it so, or less like that",
                        header_line_, quote(column.heading), field.name, numbered ? " N" : ""));
      }
    }
  }
}

/// A spreadsheet saves a heading that is merged over several columns in the first of them alone.
void TableReader::spread_headings(const std::vector<Row>& rows) {
  const auto names_no_card = [&](const std::string& cell) {
    return says_nothing(cell) || is_number(cell) || format_.why_no_item(cell);
  };
  for (std::size_t i = 1; i < columns_.size(); ++i) {
    Column& column = columns_[i];
    const int field = columns_[i - 1].field;
    if (field == kNoField || !format_.fields[field].holds_cards()) continue;
    if (!layout_.headings[column.index].empty()) continue;
    if (all_in_column(rows, column.index, names_no_card)) continue;
    column.field = field;
    has_spread_heading_ = true;
  }
}

void TableReader::release(int field, std::string_view reason) {
  for (Column& column : columns_) {
    if (column.field != field) continue;
    column.released_field = std::exchange(column.field, kNoField);
    column.is_noted = true;
    column_notes_.push_back(
        fmt::format("column {} is not read: {}", quote(column.heading), reason));
  }
}

bool TableReader::is_remark(std::string_view line) const {
  if (!is_comment(line)) return false;
  // The user's own first column may hold "#1 fan".
  const std::size_t separators = std::ranges::count(line, layout_.separator);
  const std::size_t needed = trim(line).starts_with("# ") ? layout_.headings.size() - 1 : 1;
  return starts_with_field_ || separators < needed;
}

std::vector<std::string> TableReader::split_row(std::string_view first, std::uint64_t number) {
  if (layout_.separator == kNoSeparator && std::ranges::count(first, '"') % 2 == 0) {
    return {item_on(first)};
  }
  RowSplitter splitter(layout_.separator, layout_.headings.size());
  const auto add = [&](std::string_view line) {
    try {
      return splitter.add_line(line);
    } catch (const InputError& error) {
      throw InputError(
          fmt::format("line {}, column {}: {}", number, splitter.cells().size(), error.what()));
    }
  };
  if (!add(first)) {
    joined_rows_.add(number);
    for (bool whole = false; !whole;) {
      const std::optional<std::string_view> line = lines_.next();
      if (!line) {
        throw InputError(fmt::format("line {}, column {}: a quote is never closed; close it",
                                     number, splitter.cells().size()));
      }
      whole = add(*line);
    }
  } else if (!layout_.places.empty()) {
    if (auto cells = aligned_cells(words_on(first, splitter), layout_.places)) return *cells;
    throw InputError(fmt::format(
        "line {}: the cells don't line up with the header, so it is unclear which is which; line "
        "them up, or write - in each empty one",
        number));
  }
  return std::move(splitter.cells());
}

std::optional<Row> TableReader::next_filled() {
  while (const std::optional<std::string_view> line = lines_.next()) {
    const std::uint64_t number = lines_.bookmark().line - 1;
    if (is_markup(*line)) continue;
    if (is_remark(*line)) {
      skipped_.comments.add(number);
      continue;
    }
    Row row{.line = number};
    if (!is_empty_row(*line)) row.cells = split_row(*line, number);
    if (!std::ranges::all_of(row.cells, says_nothing)) return row;
    skipped_.empty.add(number);
  }
  return std::nullopt;
}

bool TableReader::ends_table() {
  const playout::Bookmark place = lines_.bookmark();
  const std::optional<Row> following = next_filled();
  lines_.seek(place);
  return !following || repeats(following->cells, layout_.headings);
}

std::optional<Row> TableReader::next_as_written() {
  while (std::optional<Row> row = next_filled()) {
    const bool is_labelled = is_labelled_as_totals(row->cells);
    if (repeats(row->cells, layout_.headings)) {
      // Files joined end to end repeat their header.
      skipped_.headers.add(row->line);
    } else if (is_labelled && (summary_columns_.matches_totals(row->cells, totals_, format_) ||
                               (starts_with_text(row->cells) && ends_table()))) {
      skipped_.totals.add(row->line);
    } else {
      if (is_labelled) false_totals_.add(row->line);
      summary_columns_.add(row->cells, totals_);
      return row;
    }
    totals_.section = {};
  }
  return std::nullopt;
}

void TableReader::fit_to_columns(Row& row) {
  std::vector<std::string>& cells = row.cells;
  const Column& last = columns_.back();
  const std::size_t width = last.index + 1;
  while (cells.size() > width && cells.back().empty()) cells.pop_back();

  if (cells.size() > width) {
    if (last.field == kNoField || format_.fields[last.field].kind != Field::Kind::kCards) {
      throw InputError(
          fmt::format("line {}, column {}: {} has no heading; add one, or quote a cell that holds "
                      "the separator",
                      row.line, cells.size(), quote(cells.back())));
    }
    for (std::size_t i = width; i < cells.size(); ++i) {
      cells[last.index].append(1, layout_.separator).append(cells[i]);
    }
  } else if (cells.size() < width) {
    const auto reached = [&](const Column& c) {
      return c.field != kNoField && c.index < cells.size();
    };
    if (std::ranges::none_of(columns_, reached)) {
      throw InputError(fmt::format(
          "line {}: {} has {} of the header's {} cells; use its separator, or start a note with #",
          row.line, quote(cells.front()), cells.size(), width));
    }
    short_rows_.add(row.line);
  }
  cells.resize(width);

  std::size_t index = 0;
  for (const Column& column : columns_) {
    for (; index < column.index; ++index) {
      if (cells[index].empty()) continue;
      throw InputError(fmt::format("line {}, column {}: {} has no heading; add one", row.line,
                                   index + 1, quote(cells[index])));
    }
    ++index;
  }
}

std::optional<Row> TableReader::next() {
  std::optional<Row> row = next_as_written();
  if (row) fit_to_columns(*row);
  if (row && is_list_) {
    if (const auto cause = format_.why_no_item(row->cells.front())) {
      throw InputError(fmt::format("line {}: {}", row->line, *cause));
    }
  }
  return row;
}

std::vector<std::string> TableReader::notes() const {
  std::vector<std::string> notes = column_notes_;
  if (has_spread_heading_) {
    notes.push_back(fmt::format(
        "line {} has no heading over some cards; they are read with the column before them",
        header_line_));
  }
  notes.push_back(
      short_rows_.say("is", "are", "shorter than the header; such rows end in empty cells"));
  notes.push_back(joined_rows_.say(
      "opens", "open",
      "a quote that a later line closes; all between is read as one cell, not as rows"));
  notes.push_back(false_totals_.say(
      "is", "are", "read like any row, despite the label: the rows above give other totals"));
  std::erase(notes, "");

  const auto& [titles, comments, empty, headers, totals] = skipped_;
  std::vector<std::string> reasons = {
      titles.say("is", "are", fmt::format("above the table (line {} is the header)", header_line_)),
      comments.say("starts", "start", "with #"), empty.say("is", "are", "empty"),
      headers.say("repeats", "repeat", "the header"),
      totals.say("is", "are", "labelled as totals")};
  std::erase(reasons, "");
  const std::int64_t rows =
      titles.size() + comments.size() + empty.size() + headers.size() + totals.size();
  if (rows > 0) notes.push_back("skipped " + counted(rows, "row") + ": " + join(reasons, "; "));
  return notes;
}

}  // namespace playout::input
