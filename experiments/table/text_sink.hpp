#pragma once

#include <list>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/table/csv.hpp"
#include "experiments/table/text_table.hpp"

namespace playout {

/// The first `preview_rows` rows of a table, each after its options. A table that is at most half
/// as long again is shown whole, since cutting it would save little.
class Preview : public TableSink {
 public:
  explicit Preview(TableInfo table) : table_(std::move(table)) {}

  void set_options(const Row& options) override {
    options_ = list_of(options, [](const Cell& option) { return Cell(option_text(option)); });
  }
  void add(const Row& row) override {
    if (++row_count_ <= table_.preview_rows + table_.preview_rows / 2) {
      append_all(rows_.emplace_back(options_), row);
    } else {
      rows_.resize(table_.preview_rows);
    }
  }
  bool keeps_every_row() const override { return false; }

  std::string draw(bool has_folder) const {
    if (rows_.empty()) return "";
    std::vector<Column> columns = table_.option_columns;
    append_all(columns, table_.columns);
    if (row_count_ == rows_.size()) return draw_table(columns, rows_);
    return fmt::format("{}... and {} more rows{}\n", draw_table(columns, rows_),
                       with_commas(row_count_ - rows_.size()),
                       has_folder ? " in " + table_.name + ".csv" : "; --out DIR writes them all");
  }

 private:
  TableInfo table_;
  Row options_;
  std::vector<Row> rows_;
  std::size_t row_count_ = 0;
};

/// Makes the latest study's results into text for a reader: its own text, the start of each table,
/// and its findings.
class TextSink : public Sink {
 public:
  void begin_study(const StudyInfo& study) override { latest_ = {study}; }
  TableSink* open_table(const TableInfo& table) override {
    return table.preview_rows == 0 ? nullptr : &latest_.previews.emplace_back(table);
  }
  void show(const std::string& text) override { latest_.shown += text; }
  void finding(const std::string& sentence) override {
    if (latest_.findings.size() < kScreenful)
      latest_.findings.push_back(printable(sentence) + "\n");
  }

  const StudyInfo& study() const { return latest_.study; }

  std::string text() const {
    std::vector<std::string> parts = {latest_.shown};
    for (const Preview& table : latest_.previews) parts.push_back(table.draw(study().has_folder));
    parts.push_back(join(latest_.findings, ""));
    std::erase(parts, "");
    return join(parts, "\n");
  }

 private:
  struct {
    StudyInfo study;
    std::string shown;
    std::list<Preview> previews;
    std::vector<std::string> findings;
  } latest_;
};

}  // namespace playout
