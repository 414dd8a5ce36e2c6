#pragma once

#include <list>
#include <string>
#include <vector>

#include "base/whole_file.hpp"
#include "experiments/run/plan.hpp"
#include "experiments/run/results_folder.hpp"
#include "experiments/table/column_type.hpp"
#include "experiments/table/csv.hpp"

namespace playout {

/// Writes one study's tables to the results folder. They get their names when the study ends.
/// `.checkpoint/STUDY.json` gets what CSV can't hold: the columns' types, the text and the
/// findings.
class FolderSink : public Sink {
 public:
  FolderSink(ResultsFolder& folder, const Study& study) : folder_(folder), study_(study) {}

  TableSink* open_table(const TableInfo& table) override {
    return &tables_.emplace_back(table, folder_.claim(study_.file_of(table.name)));
  }
  void show(const std::string& text) override { text_ += text; }
  void finding(const std::string& sentence) override { findings_.push_back(sentence); }
  void end_study() override;

 private:
  struct TableFile : TableSink {
    TableFile(const TableInfo& table, const std::string& path);
    void set_options(const Row& options) override;
    void add(const Row& row) override;

    std::string name;
    WholeFile file;
    CsvTable csv;
    std::vector<ColumnType> types;
    /// They have no bearing on the types until a row holds them.
    Row unused_options;
  };

  ResultsFolder& folder_;
  const Study& study_;
  std::list<TableFile> tables_;
  std::string text_;
  std::vector<std::string> findings_;
};

}  // namespace playout
