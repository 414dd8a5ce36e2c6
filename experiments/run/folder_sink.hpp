#pragma once

#include <list>
#include <string>
#include <vector>

#include "base/json.hpp"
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

  void end_study() override {
    std::map<std::string, std::vector<std::string_view>> types;
    for (TableFile& table : tables_) {
      table.file.commit();
      types[table.name] = list_of(table.types, &ColumnType::name);
    }
    // A resumed run of another length may have no rows for a table that the last one wrote.
    for (const std::string& name : study_.tables()) {
      if (!types.contains(name)) folder_.remove({study_.file_of(name)});
    }
    const Json about = {{"types", types},
                        {"main", study_.tables().front()},
                        {"text", text_},
                        {"findings", findings_}};
    write_whole_file(folder_.claim(".checkpoint/" + study_.name + ".json"), json_text(about));
  }

 private:
  struct TableFile : TableSink {
    TableFile(const TableInfo& table, const std::string& path)
        : name(table.name), file(path), csv(table, [this](auto line) { file.write(line); }) {
      for (const Column& column : table.all_columns()) types.emplace_back(column);
    }

    void set_options(const Row& options) override {
      csv.set_options(options);
      unused_options = options;
    }

    void add(const Row& row) override {
      csv.add(row);
      auto type = types.begin();
      for (const Cell& cell : row) (type++)->add(cell);
      for (const Cell& cell : unused_options) (type++)->add(cell);
      unused_options.clear();
    }

    std::string name;
    WholeFile file;
    CsvTable csv;
    std::vector<ColumnType> types;
    /// Options count towards the columns' types only once a row holds them.
    Row unused_options;
  };

  ResultsFolder& folder_;
  const Study& study_;
  std::list<TableFile> tables_;
  std::string text_;
  std::vector<std::string> findings_;
};

}  // namespace playout
