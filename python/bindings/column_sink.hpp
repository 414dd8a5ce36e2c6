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

/// Keeps a run's tables by column, as pandas will. Where they outgrow `most_bytes`, a table that
/// is also being written to a folder is let go, and any other throws InputError.
class ColumnSink : public Sink {
 public:
  explicit ColumnSink(std::uint64_t most_bytes) : room_(static_cast<double>(most_bytes)) {}

  void begin_study(const StudyInfo& study) override { studies_.push_back({study}); }
  TableSink* open_table(const TableInfo& table) override;
  void show(const std::string& text) override { studies_.back().text += text; }
  void finding(const std::string& sentence) override {
    studies_.back().findings.push_back(sentence);
  }

  /// Gives up all that it holds, as _result.py reads it.
  py::list take();

 private:
  /// A cell is its place in the variant, and 64 bits: a number's own, or a text's number.
  struct StoredColumn {
    std::string name;
    ColumnType type;
    std::vector<std::uint8_t> kinds;
    std::vector<std::uint64_t> words;
    std::unordered_map<std::string, std::uint64_t> texts;
  };

  class StoredTable : public TableSink {
   public:
    StoredTable(const TableInfo& table, bool has_file, double& room);

    void set_options(const Row& options) override { options_ = options; }
    void add(const Row& row) override;
    void expect(std::uint64_t rows) override;

    const std::string& name() const { return name_; }
    /// None if it was let go.
    py::object take();

   private:
    void store(StoredColumn& column, const Cell& cell);
    void give_up();

    std::string name_;
    bool has_file_;
    double& room_;
    double bytes_ = 0;
    Row options_;
    /// Empty once it is let go.
    std::vector<StoredColumn> columns_;
  };

  struct StoredStudy {
    StudyInfo info;
    std::list<StoredTable> tables;
    std::string text;
    std::vector<std::string> findings;
  };

  double room_;
  std::list<StoredStudy> studies_;
};

}  // namespace playout
