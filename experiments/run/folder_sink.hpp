#pragma once

#include <list>
#include <string>

#include "base/whole_file.hpp"
#include "experiments/run/plan.hpp"
#include "experiments/run/results_folder.hpp"
#include "experiments/table/csv.hpp"

namespace playout {

/// Writes one study's tables to the results folder. They get their names when the study ends.
class FolderSink : public Sink {
 public:
  FolderSink(ResultsFolder& folder, const Study& study) : folder_(folder), study_(study) {}

  TableSink* open_table(const TableInfo& table) override {
    return &tables_.emplace_back(table, folder_.claim(study_.file_of(table.name))).csv;
  }

  void end_study() override {
    for (TableFile& table : tables_) table.file.commit();
    // A resumed run of another length may have no rows for a table that the last one wrote.
    for (const std::string& name : study_.tables()) {
      if (!contains(tables_, name, &TableFile::name)) folder_.remove(study_.file_of(name));
    }
  }

 private:
  struct TableFile {
    TableFile(const TableInfo& table, const std::string& path)
        : name(table.name), file(path), csv(table, [this](auto line) { file.write(line); }) {}

    std::string name;
    WholeFile file;
    CsvTable csv;
  };

  ResultsFolder& folder_;
  const Study& study_;
  std::list<TableFile> tables_;
};

}  // namespace playout
