// Where a study puts what it finds, without knowing whether that goes to files, to CSV on standard
// output or to a reader at a terminal.
#pragma once

#include <cstddef>
#include <list>
#include <memory>
#include <string>
#include <vector>

#include "base/whole_file.hpp"
#include "experiments/config/settings.hpp"
#include "experiments/output/results_folder.hpp"
#include "experiments/output/table.hpp"

namespace playout {

/// Rows are streamed as they are added, so a table may be far larger than memory. The options that
/// shaped them follow as further columns.
class Table {
 public:
  void add(Row row);

  /// Whether its rows reach a file or standard output in full, and not just a terminal's preview.
  bool is_kept() const { return has_file_ || prints_csv_; }

 private:
  friend class Results;

  void write(const std::string& line);
  std::string draw() const;

  std::string name_;
  std::vector<Column> columns_;
  std::unique_ptr<WholeFile> file_;
  bool has_file_ = false;
  bool prints_csv_ = false;
  /// The option columns of the current grid point: as the end of a CSV line, and those that vary.
  std::string line_end_;
  Row grid_cells_;

  std::size_t preview_limit_ = 0;
  std::vector<Column> preview_columns_;
  std::vector<Row> preview_;
  std::size_t rows_ = 0;
};

struct Destination {
  /// Null unless the tables are written to files.
  ResultsFolder* folder = nullptr;
  /// Print the main table as CSV, in place of everything readable.
  bool csv = false;
  /// Another MPI rank writes the files. A study must see the same tables kept as it does there.
  bool has_folder_elsewhere = false;
};

/// The results of one study. The rows of all its grid points stack up in the same tables.
class Results {
 public:
  static constexpr std::size_t kScreenful = 40;

  /// `tables` are the names that it may write, the main one first.
  Results(std::string study, std::vector<std::string> tables, const std::vector<Settings>& grid,
          Destination destination);

  /// A terminal shows the first `preview_rows` rows, and with 0 leaves the table out.
  Table& table(const std::string& name, std::vector<Column> columns,
               std::size_t preview_rows = kScreenful);

  /// Readable text of the study's own making, printed as it stands above any tables.
  void show(const std::string& text) { text_ += text; }

  /// A sentence for the reader, printed below the tables.
  void finding(const std::string& sentence);

  /// The path at which to write a file that is not a table, or "" if this process writes no files.
  std::string file(const std::string& name) const;

  /// Whether the run has an output folder, even if another MPI rank writes to it.
  bool has_folder() const {
    return destination_.folder != nullptr || destination_.has_folder_elsewhere;
  }

  const Destination& destination() const { return destination_; }

  /// `stem`, or in a grid `stem-2` for the second point: a name for a file that each point writes.
  std::string grid_name(const std::string& stem) const {
    return grid_.size() == 1 ? stem : stem + "-" + std::to_string(settings_ - grid_.data() + 1);
  }

  /// Makes `settings` the grid point that the rows to come belong to.
  void begin(const Settings& settings) { settings_ = &settings; }

  /// Gives the files their names, and returns what there is for a reader.
  std::string finish();

 private:
  std::vector<std::string> option_columns(const Table& table) const;
  bool varies(const std::string& key) const;
  Table& open(const std::string& name, std::vector<Column> columns, std::size_t preview_rows);

  std::string study_;
  std::vector<std::string> names_;
  const std::vector<Settings>& grid_;
  Destination destination_;
  const Settings* settings_ = nullptr;
  std::vector<std::string> grid_keys_;
  std::list<Table> tables_;
  std::string text_;
  std::vector<std::string> findings_;
};

}  // namespace playout
