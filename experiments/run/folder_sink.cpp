#include "experiments/run/folder_sink.hpp"

#include <nlohmann/json.hpp>

namespace playout {

FolderSink::TableFile::TableFile(const TableInfo& table, const std::string& path)
    : name(table.name), file(path), csv(table, [this](auto line) { file.write(line); }) {
  for (const Column& column : table.all_columns()) types.emplace_back(column);
}

void FolderSink::TableFile::set_options(const Row& options) {
  csv.set_options(options);
  unused_options = options;
}

void FolderSink::TableFile::add(const Row& row) {
  csv.add(row);
  for (std::size_t i = 0; i < row.size(); ++i) types[i].add(row[i]);
  for (std::size_t i = 0; i < unused_options.size(); ++i)
    types[row.size() + i].add(unused_options[i]);
  unused_options.clear();
}

void FolderSink::end_study() {
  std::map<std::string, std::vector<std::string_view>> types;
  for (TableFile& table : tables_) {
    table.file.commit();
    types[table.name] = list_of(table.types, &ColumnType::name);
  }
  // A resumed run of another length may have no rows for a table that the last one wrote.
  for (const std::string& name : study_.tables()) {
    if (!types.contains(name)) folder_.remove(study_.file_of(name));
  }
  const nlohmann::json about = {{"types", types},
                                {"main", study_.tables().front()},
                                {"text", text_},
                                {"findings", findings_}};
  write_whole_file(folder_.claim(".checkpoint/" + study_.name + ".json"),
                   about.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

}  // namespace playout
