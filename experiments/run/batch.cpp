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
struct CopiedColumn {
  input::Column source;
  /// Its name in the results.
  std::string name;
  /// A column that holds only small counts may be meant for the study, and so gets a note.
  bool may_hold_counts;
  bool is_filled = false;

  void inspect(const input::Row& row) {
    constexpr int kLargestSmallCount = 10;
    const std::string& cell = row.cells[source.index];
    if (!may_hold_counts || input::is_blank(cell)) return;
    is_filled = true;
    // In the first column, an X or a Y is a player's name and not a tick.
    may_hold_counts = input::count_in(cell, kLargestSmallCount) ||
                      (source.index > 0 && input::extra_count_in(cell));
  }
};

void note_unread_counts(const std::vector<CopiedColumn>& copied, std::vector<std::string>& notes) {
  std::vector<std::string> headings;
  for (const CopiedColumn& column : copied) {
    if (column.is_filled && column.may_hold_counts)
      headings.push_back(quote(column.source.heading));
  }
  if (headings.empty()) return;
  notes.push_back(
      fmt::format("the counts in column{} {} are not read, only copied; to read a column, add "
                  "--column HEADING=NAME",
                  headings.size() == 1 ? "" : "s", join(headings, ", ")));
}

std::vector<CopiedColumn> columns_to_copy(const std::vector<input::Column>& found,
                                          const Batch& batch, const Settings& settings) {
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
  std::vector<CopiedColumn> copied;
  std::set<std::string> taken = ours;
  std::map<std::string, int> copies;
  for (const input::Column& column : found) {
    if (column.field != input::kNoField) continue;
    if (is_own_output && ours.contains(column.heading)) continue;
    // If an ignored column kept its heading, the results would have two columns for one field.
    const auto names_same_field = [&](const std::string& name) {
      return column.ignored_field != input::kNoField &&
             column.ignored_field == batch.format.field_named(name);
    };
    const bool collides =
        ours.contains(lower_case(column.heading)) || std::ranges::any_of(ours, names_same_field);
    const std::string stem = (collides ? "input_" : "") + column.heading;
    std::string name = stem;
    while (!taken.insert(lower_case(name)).second) {
      name = fmt::format("{}_{}", stem, ++copies[lower_case(stem)] + 1);
    }
    const bool has_note = column.ignored_field != input::kNoField ||
                          batch.format.given_columns.contains(lower_case(column.heading));
    copied.push_back({column, name, reads_counts && !has_note});
  }
  return copied;
}

/// Where a file's rows start, so that each worker can read its own. Its memory is bounded.
class RowIndex {
 public:
  /// `start` is where the reader stood before it read the row.
  void add(const input::Bookmark& start, const input::Row& row) {
    if (rows_ % stride_ == 0 && bookmarks_.size() == kMostBookmarks) drop_every_second();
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

  /// Moves `reader`, whose next row is number `from`, so that its next row is number `to`.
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

  void drop_every_second() {
    for (std::size_t i = 0; i < kMostBookmarks / 2; ++i) bookmarks_[i] = bookmarks_[2 * i];
    bookmarks_.resize(kMostBookmarks / 2);
    stride_ *= 2;
  }

  /// The start of every `stride_`th row.
  std::vector<input::Bookmark> bookmarks_;
  std::uint64_t stride_ = 25;
  std::uint64_t rows_ = 0;
  std::size_t longest_row_ = 1;
};

constexpr std::string_view kUnread = "none";

/// Adds what the options `header_line` and `column` say about the file to its format.
void apply_options(const Settings& settings, input::Format& format) {
  if (settings.has("header_line")) format.header_line = settings.count("header_line");
  if (!settings.has("column")) return;
  const input::Format usual = format;
  std::vector<std::string> names = list_of(format.fields, &input::Field::name);
  names.emplace_back(kUnread);
  for (const std::string& pair : settings.list("column")) {
    const std::size_t equals = pair.rfind('=');
    const std::string heading = lower_case(pair.substr(0, equals));
    const std::string name = pair.substr(equals + 1);
    // A numbered field's names match only with a number.
    int field = usual.field_named(name + " 1");
    if (field == input::kNoField) field = usual.field_named(name);
    if (field == input::kNoField && name != kUnread) {
      settings.refuse("column",
                      quote(name) + " is not a column that playout reads; " + suggest(name, names));
    }
    if (!format.given_columns.emplace(heading, field).second) {
      settings.refuse("column", "the heading " + quote(heading) + " is given twice");
    }
  }
}

/// A file that has been checked from its first row to its last.
class CheckedFile {
 public:
  CheckedFile(const Settings& settings, Environment& environment, Batch batch)
      : batch_(std::move(batch)),
        source_(
            environment.open_input(settings.text("input"), settings.text_or_empty("encoding"))) {
    // This note comes first, because a wrong encoding may explain an error below.
    if (const auto note = source_->encoding_note())
      environment.log().note(source_->name() + ": " + *note);
    at_place(source_->name(), [&] {
      input::TableReader reader = start_reading();
      copied_ = columns_to_copy(reader.columns(), batch_, settings);
      if (batch_.further_columns) further_columns_ = batch_.further_columns(reader);
      check_rows(reader, environment);
      const bool is_stream = !settings.at("input").values[0].contents[0].checksum;
      name_work(reader, is_stream && environment.has_folder());
    });
  }

  std::uint64_t rows() const { return index_.rows(); }
  std::vector<std::string> optional_names() const {
    std::vector<std::string> names = list_of(copied_, &CopiedColumn::name);
    append_all(names, list_of(further_columns_, &Column::name));
    return names;
  }

  void answer(Driver& driver, Results& results) const {
    auto columns = list_of(copied_, [](const CopiedColumn& column) { return Column(column.name); });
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
      for (CopiedColumn& column : copied_) column.inspect(*row);
      try {
        batch_.check(BatchRow(*row, reader.columns()));
      } catch (const PlacedError& error) {
        throw InputError(fmt::format("line {}, {}", row->line, error.what()));
      } catch (const InputError& error) {
        throw InputError(fmt::format("line {}: {}", row->line, error.what()));
      }
    }
    std::vector<std::string> notes = reader.notes();
    note_unread_counts(copied_, notes);
    if (rows() == 0) notes.emplace_back("there are no rows below the header");
    for (const std::string& note : notes) environment.log().note(source_->name() + ": " + note);
  }

  /// Checkpoints file the work under this name. It holds what the run's fingerprint lacks: which
  /// columns are read, and the checksum of a pipe.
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
        for (const CopiedColumn& column : copied_)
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
  std::vector<CopiedColumn> copied_;
  std::vector<Column> further_columns_;
  std::string work_name_;
};

}  // namespace

Option input_option(const std::string& rows) {
  return {"input", "a CSV or text file of " + rows + ", one in each row; - for standard input",
          path_type(), kNoDefault, Effect::kRows};
}

Option encoding_option() {
  return {"encoding",
          "the input file's encoding, such as windows-1250; without it, playout guesses",
          text_type("NAME", canonical_encoding), kNoDefault, Effect::kRows};
}

Option header_line_option() {
  return {"header_line", "the number of the input file's header line, or 0 if it has no header",
          count_type(0, INT32_MAX), kNoDefault, Effect::kRows};
}

Option column_option() {
  OptionType type = text_type("HEADING=NAME,...", [](std::string_view text) {
    const std::size_t equals = text.rfind('=');
    if (equals == std::string_view::npos || trim(text.substr(0, equals)).empty()) {
      throw InputError(quote(text) + " is not of the form HEADING=NAME, such as Script=tablets");
    }
    return fmt::format("{}={}", trim(text.substr(0, equals)),
                       lower_case(trim(text.substr(equals + 1))));
  });
  // A heading may hold commas, so only a comma after a name ends a pair.
  type.split = [](std::string_view text, const ParseContext&) {
    std::vector<std::string> pairs;
    while (!text.empty()) {
      pairs.emplace_back(text.substr(0, text.find(',', text.find('='))));
      text.remove_prefix(std::min(text.size(), pairs.back().size() + 1));
    }
    return pairs;
  };
  return {"column",
          "read the input column HEADING as playout's column NAME; the name none skips it", type,
          kNoDefault, Effect::kRows};
}

Job prepare_batch(const Settings& settings, Environment& environment, Batch batch) {
  apply_options(settings, batch.format);
  const auto file = std::make_shared<const CheckedFile>(settings, environment, std::move(batch));
  return {with_commas(file->rows()) + " rows", std::bind_front(&CheckedFile::answer, file),
          file->optional_names()};
}

}  // namespace playout
