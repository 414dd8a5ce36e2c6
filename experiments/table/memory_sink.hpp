#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "experiments/table/sink.hpp"

namespace playout {

/// A whole table, with its option columns.
class MemoryTable : public TableSink {
 public:
  explicit MemoryTable(const TableInfo& table) : columns_(table.column_names()) {}

  void set_options(const Row& options) override { options_ = options; }
  void add(const Row& row) override { append_all(rows_.emplace_back(row), options_); }

  const std::vector<std::string>& columns() const { return columns_; }
  const std::vector<Row>& rows() const { return rows_; }
  /// Throws std::out_of_range if its rows have no such column.
  std::vector<Cell> column(std::string_view name) const {
    const std::size_t index = std::ranges::find(columns_, name) - columns_.begin();
    return list_of(rows_, [&](const Row& row) { return row.at(index); });
  }

 private:
  std::vector<std::string> columns_;
  Row options_;
  std::vector<Row> rows_;
};

struct StudyResult {
  std::string name;
  std::map<std::string, MemoryTable> tables;
  /// The readable text that the study wrote itself.
  std::string text;
  std::vector<std::string> findings;
};

/// Keeps all that a run finds.
class MemorySink : public Sink {
 public:
  void begin_study(const StudyInfo& study) override { current_ = {study.name}; }
  void end_study() override { std::swap(studies_[current_.name], current_); }
  TableSink* open_table(const TableInfo& table) override {
    return &current_.tables.try_emplace(table.name, table).first->second;
  }
  void show(const std::string& text) override { current_.text += text; }
  void finding(const std::string& sentence) override { current_.findings.push_back(sentence); }

  /// Those that have ended, by name.
  const std::map<std::string, StudyResult>& studies() const { return studies_; }

 private:
  std::map<std::string, StudyResult> studies_;
  StudyResult current_;
};

}  // namespace playout
