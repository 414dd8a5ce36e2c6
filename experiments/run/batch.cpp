#include "experiments/run/batch.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <set>

#include <fmt/core.h>

#include "base/checksum.hpp"
#include "base/encoding.hpp"
#include "base/text.hpp"
#include "experiments/run/packed_rows.hpp"

namespace playout {
namespace {

/// One of the user's own columns, which is copied into the results.
struct Carried {
  input::Column source;
  /// Its name in the results.
  std::string name;
  /// A column that holds only small counts may be meant for the study, and so gets a note.
  bool may_hold_counts;
  bool is_filled = false;

  void inspect(const input::Row& row) {
    constexpr int kLargestSmallCount = 10;
    const std::string& cell = row.cells[source.index];
    if (!may_hold_counts || input::says_nothing(cell)) return;
    is_filled = true;
    // In the first column, an X or a Y is a player's name and not a tick.
    may_hold_counts = input::count_in(cell, kLargestSmallCount) ||
                      (source.index > 0 && input::extra_count_in(cell));
  }
};

void note_unread_counts(const std::vector<Carried>& carried, std::vector<std::string>& notes) {
  std::vector<std::string> headings;
  for (const Carried& column : carried) {
    if (column.is_filled && column.may_hold_counts)
      headings.push_back(quote(column.source.heading));
  }
  if (headings.empty()) return;
  notes.push_back(fmt::format("the counts in column{} {} are not read, only carried through",
                              headings.size() == 1 ? "" : "s", join(headings, ", ")));
}

std::vector<Carried> carry_through(const std::vector<input::Column>& found, const Batch& batch,
                                   const Settings& settings) {
  std::set<std::string> ours;
  for (const Column& column : batch.columns) ours.insert(column.name);
  for (const std::string& name : batch.optional_columns) ours.erase(name);
  const bool is_own_output = std::ranges::all_of(ours, [&](const std::string& name) {
    return std::ranges::count(found, name, &input::Column::heading) == 1;
  });
  ours.insert(batch.optional_columns.begin(), batch.optional_columns.end());
  for (const Setting& setting : settings.all()) {
    if (setting.option->effect == Effect::kResults) ours.insert(setting.key());
  }

  const bool reads_counts =
      contains(batch.format.fields, input::Field::Kind::kCount, &input::Field::kind);
  std::vector<Carried> carried;
  std::set<std::string> taken = ours;
  std::map<std::string, int> copies;
  for (const input::Column& column : found) {
    if (column.field != input::kNoField) continue;
    if (is_own_output && ours.contains(column.heading)) continue;
    // If a released column kept its heading, the results would have two columns for one field.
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
    carried.push_back({column, name, reads_counts && !column.is_noted});
  }
  return carried;
}

/// Where a file's rows start, so that each worker can read its own. Its memory is bounded.
class RowIndex {
 public:
  /// `start` is where the reader stood before it read the row.
  void add(const input::Bookmark& start, const input::Row& row) {
    if (rows_ % stride_ == 0 && bookmarks_.size() == kMostBookmarks) thin_out();
    if (rows_++ % stride_ == 0) bookmarks_.push_back(start);
    std::size_t bytes = 0;
    for (const std::string& cell : row.cells) bytes += sizeof(std::uint64_t) + cell.size();
    longest_row_ = std::max(longest_row_, bytes);
  }

  std::uint64_t rows() const { return rows_; }
  std::uint64_t stride() const { return stride_; }
  std::uint64_t rows_in_chunk() const {
    return std::clamp<std::uint64_t>(kMostChunkBytes / longest_row_, 1, kMostChunkRows);
  }

  /// Takes a reader that stands before the row `from` to the row `to`.
  void move(input::TableReader& reader, std::uint64_t from, std::uint64_t to) const {
    if (const std::uint64_t marked = to - to % stride_; from < marked || from > to) {
      reader.seek(bookmarks_[to / stride_]);
      from = marked;
    }
    for (; from < to; ++from) reader.next();
  }

 private:
  static constexpr std::size_t kMostBookmarks = 1 << 15;
  static constexpr std::size_t kMostChunkBytes = 1 << 18;
  static constexpr std::uint64_t kMostChunkRows = 1000;

  void thin_out() {
    for (std::size_t i = 0; i < kMostBookmarks / 2; ++i) bookmarks_[i] = bookmarks_[2 * i];
    bookmarks_.resize(kMostBookmarks / 2);
    stride_ *= 2;
  }

  /// Of every `stride_`th row.
  std::vector<input::Bookmark> bookmarks_;
  std::uint64_t stride_ = 25;
  std::uint64_t rows_ = 0;
  std::size_t longest_row_ = 1;
};

/// A file that has been checked from its first row to its last.
class CheckedFile {
 public:
  CheckedFile(const Settings& settings, Environment& environment, Batch batch)
      : batch_(std::move(batch)),
        source_(
            environment.open_input(settings.text("input"), settings.text_or_empty("encoding"))) {
    // Before any refusal, which a wrong encoding may explain.
    if (const auto note = source_->encoding_note())
      environment.log().note(source_->name() + ": " + *note);
    at_place(source_->name(), [&] {
      input::TableReader reader = start_reading();
      carried_ = carry_through(reader.columns(), batch_, settings);
      if (batch_.further_columns) further_columns_ = batch_.further_columns(reader);
      check_rows(reader, environment);
      const bool is_stream = !settings.at("input").values[0].contents[0].checksum;
      name_work(reader, is_stream && environment.has_folder());
    });
  }

  std::uint64_t rows() const { return index_.rows(); }
  std::vector<std::string> optional_names() const {
    std::vector<std::string> names = list_of(carried_, &Carried::name);
    append_all(names, list_of(further_columns_, &Column::name));
    return names;
  }

  void answer(Driver& driver, Results& results) const {
    auto columns = list_of(carried_, [](const Carried& column) { return Column(column.name); });
    append_all(columns, batch_.columns);
    append_all(columns, further_columns_);
    Table& table = results.table(batch_.table, columns);
    Row row(columns.size());
    const auto add_rows = [&](std::span<const std::uint64_t> records) {
      while (!records.empty()) {
        unpack_row(records, row);
        table.add(row);
      }
      return true;
    };
    driver.run({.items = rows(),
                .unit = "rows",
                .grain = std::min(index_.stride(), index_.rows_in_chunk()),
                .largest_chunk = index_.rows_in_chunk(),
                .make_worker = [this] { return make_worker(); },
                .consume = add_rows,
                .name = work_name_});
  }

 private:
  input::TableReader start_reading() const {
    input::TableReader reader(*source_, batch_.format);
    at_place(fmt::format("line {}", reader.header_line()), [&] { batch_.choose_columns(reader); });
    return reader;
  }

  void check_rows(input::TableReader& reader, const Environment& environment) {
    for (input::Bookmark start = reader.bookmark();
         const std::optional<input::Row> row = reader.next(); start = reader.bookmark()) {
      environment.cancellation().throw_if_requested();
      index_.add(start, *row);
      for (Carried& column : carried_) column.inspect(*row);
      try {
        batch_.check(BatchRow(*row, reader.columns()));
      } catch (const PlacedError& error) {
        throw InputError(fmt::format("line {}, {}", row->line, error.what()));
      } catch (const InputError& error) {
        throw InputError(fmt::format("line {}: {}", row->line, error.what()));
      }
    }
    std::vector<std::string> notes = reader.notes();
    note_unread_counts(carried_, notes);
    if (rows() == 0) notes.emplace_back("there are no rows below the header");
    for (const std::string& note : notes) environment.log().note(source_->name() + ": " + note);
  }

  /// The name holds what the fingerprint can't know: which columns are read, and a stream's text.
  void name_work(const input::TableReader& reader, bool needs_text) {
    for (const input::Column& column : reader.columns()) {
      work_name_ += fmt::format("{} ", column.field);
    }
    if (!needs_text) return;
    std::uint64_t sum = 0;
    for_each_block(*source_, [&](std::string_view block) { sum = checksum(block, sum); });
    work_name_ += std::to_string(sum);
  }

  Worker make_worker() const {
    const auto reader = std::make_shared<input::TableReader>(start_reading());
    return [this, reader, next = std::uint64_t{0}](Chunk& chunk) mutable {
      index_.move(*reader, std::exchange(next, chunk.end), chunk.begin);
      for (std::uint64_t item = chunk.begin; item < chunk.end; ++item) {
        const std::optional<input::Row> row = reader->next();
        if (!row) throw std::runtime_error(source_->name() + " was cut short while it was read");
        for (const Carried& column : carried_)
          pack_text(row->cells[column.source.index], chunk.records);
        for (const Cell& cell : batch_.answer(BatchRow(*row, reader->columns()))) {
          pack_cell(cell, chunk.records);
        }
      }
    };
  }

  Batch batch_;
  std::shared_ptr<const input::Source> source_;
  RowIndex index_;
  std::vector<Carried> carried_;
  std::vector<Column> further_columns_;
  std::string work_name_;
};

}  // namespace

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
  return {"input", "a CSV or text file of " + rows + ", one a row; - for standard input",
          path_type(), kNoDefault, Effect::kRows};
}

Option encoding_option() {
  return {"encoding",
          "the input file's encoding, such as windows-1250, if it is not detected rightly",
          text_type("NAME", canonical_encoding), kNoDefault, Effect::kRows};
}

Job prepare_batch(const Settings& settings, Environment& environment, Batch batch) {
  const auto file = std::make_shared<const CheckedFile>(settings, environment, std::move(batch));
  return {with_commas(file->rows()) + " rows", std::bind_front(&CheckedFile::answer, file),
          file->optional_names()};
}

}  // namespace playout
