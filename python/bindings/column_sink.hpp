#pragma once

#include <cstdint>
#include <list>
#include <string>
#include <unordered_map>
#include <vector>

#include "experiments/table/column_type.hpp"
#include "experiments/table/sink.hpp"
#include "python/bindings/bindings.hpp"

namespace playout {

/// Keeps a run's tables by column, as pandas will. If the tables outgrow `most_bytes`, a table
/// that is also being written to a folder is dropped, and any other table throws InputError.
class ColumnSink : public Sink {
 public:
  explicit ColumnSink(std::uint64_t most_bytes) : bytes_left_(static_cast<double>(most_bytes)) {}

  void begin_study(const StudyInfo& study) override { studies_.push_back({study}); }
  TableSink* open_table(const TableInfo& table) override;
  void show(const std::string& text) override { studies_.back().text += text; }
  void finding(const std::string& sentence) override {
    studies_.back().findings.push_back(sentence);
  }

  /// Moves the studies out, in the form that _result.py reads.
  py::list take();

 private:
  /// Each cell has a kind, which is its index in Cell's variant, and a word. The word holds the
  /// bits of a number, or the index of a text.
  struct StoredColumn {
    std::string name;
    ColumnType type;
    std::vector<std::uint8_t> kinds;
    std::vector<std::uint64_t> words;
    std::unordered_map<std::string, std::uint64_t> texts;
  };

  class StoredTable : public TableSink {
   public:
    StoredTable(const TableInfo& table, bool has_file, double& bytes_left);

    void set_options(const Row& options) override { options_ = options; }
    void add(const Row& row) override;
    void expect(std::uint64_t rows) override;

    const std::string& name() const { return name_; }
    /// Returns None if the table was dropped.
    py::object take();

   private:
    void store(StoredColumn& column, const Cell& cell);
    void drop_or_refuse();

    std::string name_;
    bool has_file_;
    double& bytes_left_;
    double bytes_ = 0;
    Row options_;
    /// Empty once the table is dropped.
    std::vector<StoredColumn> columns_;
  };

  struct StoredStudy {
    StudyInfo info;
    std::list<StoredTable> tables;
    std::string text;
    std::vector<std::string> findings;
  };

  double bytes_left_;
  std::list<StoredStudy> studies_;
};

}  // namespace playout
