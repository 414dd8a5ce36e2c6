// Where results go. A run hands each of its sinks the same typed rows, one call at a time, though
// not always from the same thread.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "base/lists.hpp"
#include "experiments/table/table.hpp"

namespace playout {

/// The rows that a terminal shows of a table, unless its study says otherwise.
inline constexpr std::size_t kScreenful = 40;

struct StudyInfo {
  std::string name;
  /// `sevens.simulate`.
  std::string kind;
  /// Whether the run writes its tables to a results folder.
  bool has_folder = false;
  /// Each option's values in their canonical spelling, and the options that make a grid.
  std::map<std::string, std::vector<std::string>> options;
  std::vector<std::string> grid;
  /// Those that it may write, the main one first.
  std::vector<std::string> tables;
};

struct TableInfo {
  std::string name;
  /// The table's own columns, and after them those of the options that shaped it.
  std::vector<Column> columns;
  std::vector<Column> option_columns;
  bool is_main = false;
  /// How many rows a terminal should show.
  std::size_t preview_rows = kScreenful;

  std::vector<Column> all_columns() const {
    std::vector<Column> all = columns;
    append_all(all, option_columns);
    return all;
  }
  std::vector<std::string> column_names() const { return list_of(all_columns(), &Column::name); }
};

/// Takes the rows of one table as they come, so a table may be far larger than memory.
class TableSink {
 public:
  virtual ~TableSink() = default;

  /// The cells of the option columns, for the rows to come.
  virtual void set_options(const Row& options) = 0;
  /// The cells of the table's own columns.
  virtual void add(const Row& row) = 0;
  /// Announces that this many more rows will come. Studies call it only for very large tables.
  virtual void expect(std::uint64_t /*rows*/) {}
  /// False for a preview. A study may skip work for a table that no sink keeps.
  virtual bool keeps_every_row() const { return true; }
};

/// What the results folder holds of a study that an earlier run finished.
struct SavedStudy {
  /// As a TextSink gave it.
  std::string text;
  /// The path of the main table's CSV file, which may not exist.
  std::string main_table;
};

class Sink {
 public:
  virtual ~Sink() = default;

  /// A study that fails never ends.
  virtual void begin_study(const StudyInfo& /*study*/) {}
  virtual void end_study() {}

  /// Null if it has no use for the table. The sink owns the result, until the study ends at least.
  virtual TableSink* open_table(const TableInfo& table) = 0;

  /// Readable text that the study wrote itself, which belongs above its tables.
  virtual void show(const std::string& /*text*/) {}
  /// Readable text that may be too long to keep, and is worth reading as it comes.
  virtual void stream(const std::string& /*text*/) {}
  /// A sentence for the reader, which belongs below the tables.
  virtual void finding(const std::string& /*sentence*/) {}
  /// What a study that checks something found to be wrong. Its first line is a sentence.
  virtual void failure(const std::string& text) { finding(text.substr(0, text.find('\n'))); }

  /// If all the sinks of a resumed run accept it, a finished study is skipped, and they get what
  /// was saved in place of every other call. If not, its rows are made again from the checkpoint.
  virtual bool accepts_saved_study() const { return false; }
  virtual void show_saved_study(const StudyInfo& /*study*/, const SavedStudy& /*saved*/) {}
};

}  // namespace playout
