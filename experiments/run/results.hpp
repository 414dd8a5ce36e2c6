// Where a study puts what it finds, without knowing which sinks take it.
#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/log.hpp"
#include "experiments/run/products.hpp"
#include "experiments/table/sink.hpp"

namespace playout {

class ResultsFolder;
struct Study;

/// Rows go to the sinks as they are added. The options that shaped them follow as further columns.
class Table {
 public:
  void add(const Row& row);
  /// Announces how many more rows will come, so that a sink can refuse the table before any work is
  /// done.
  void expect(std::uint64_t rows);

  /// Whether any sink keeps its rows in full, and not just a preview.
  bool is_kept() const;

 private:
  friend class Results;

  std::vector<Column> columns_;
  /// The names of the options that have columns.
  std::vector<std::string> keys_;
  std::vector<TableSink*> sinks_;
};

/// The results of one study. The rows of all its grid points stack up in the same tables.
class Results {
 public:
  struct Destination {
    std::vector<Sink*> sinks;
    /// Null unless this process writes files.
    ResultsFolder* folder = nullptr;
    bool is_terminal = false;
    bool may_use_colour = false;
    Products* products = nullptr;
    Log log;
  };

  Results(const Study& study, Destination destination)
      : study_(study), destination_(std::move(destination)) {}

  /// A terminal shows the first `preview_rows` rows, and with 0 leaves the table out.
  Table& table(const std::string& name, const std::vector<Column>& columns,
               std::size_t preview_rows = kScreenful);

  /// These four call the same functions of every Sink. In a grid, a finding or failure starts with
  /// the values of its point.
  void show(const std::string& text) const;
  void stream(const std::string& text) const;
  void finding(const std::string& sentence) const;
  void failure(const std::string& text) const;
  /// A warning goes to the log, and not to the sinks.
  void warning(const std::string& sentence) const { destination_.log.warning(at_point(sentence)); }

  /// See the members of Context that have these names.
  bool is_terminal() const { return destination_.is_terminal; }
  bool may_use_colour() const { return destination_.may_use_colour; }

  /// The path at which to write a file that is not a table, or "" if this process writes no files.
  std::string file(const std::string& name) const;

  /// `stem`, or in a grid `stem-2` for the second point: a name for a file that each point writes.
  std::string grid_name(const std::string& stem) const;

  /// The values that an option has over the whole grid, on which a table's columns may depend.
  const std::set<std::string>& values_of(const std::string& key) const;

  /// Makes `product` available to the later studies of the run.
  void publish(Product product) const;

  /// The rows to come belong to this point of the grid.
  void begin_point(std::size_t index) { point_ = index; }

 private:
  std::string at_point(const std::string& text) const;
  Table open(const std::string& name, std::vector<Column> columns, std::size_t preview_rows) const;

  const Study& study_;
  Destination destination_;
  std::size_t point_ = 0;
  std::map<std::string, Table> tables_;
  mutable std::map<std::string, std::set<std::string>> values_;
};

}  // namespace playout
