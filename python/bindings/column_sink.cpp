#include "python/bindings/column_sink.hpp"

#include <bit>

#include "base/utf8.hpp"

namespace playout {
namespace {

/// The memory for one cell and for one distinct text, in this sink and in the DataFrame together.
constexpr double kCellBytes = 32;
constexpr double kTextBytes = 160;

template <class Item>
py::bytes take_bytes(std::vector<Item>& items) {
  const std::vector<Item> taken = std::exchange(items, {});
  return {reinterpret_cast<const char*>(taken.data()), taken.size() * sizeof(Item)};
}

}  // namespace

ColumnSink::StoredTable::StoredTable(const TableInfo& table, bool has_file, double& bytes_left)
    : name_(table.name), has_file_(has_file), bytes_left_(bytes_left) {
  for (const Column& column : table.all_columns())
    columns_.push_back({column.name, ColumnType(column)});
}

void ColumnSink::StoredTable::add(const Row& row) {
  if (columns_.empty()) return;
  const double before = bytes_;
  auto column = columns_.begin();
  for (const Cell& cell : row) store(*column++, cell);
  for (const Cell& cell : options_) store(*column++, cell);
  bytes_left_ -= bytes_ - before;
  if (bytes_left_ < 0) drop_or_refuse();
}

void ColumnSink::StoredTable::expect(std::uint64_t rows) {
  if (static_cast<double>(rows) * static_cast<double>(columns_.size()) * kCellBytes > bytes_left_)
    drop_or_refuse();
}

void ColumnSink::StoredTable::store(StoredColumn& column, const Cell& cell) {
  const auto word_of = [&]<class Held>(const Held& held) -> std::uint64_t {
    if constexpr (std::same_as<Held, std::string>) {
      const auto [place, is_new] = column.texts.try_emplace(held, column.texts.size());
      if (is_new) bytes_ += kTextBytes + 2 * static_cast<double>(held.size());
      return place->second;
    } else if constexpr (std::same_as<Held, double>) {
      return std::bit_cast<std::uint64_t>(held);
    } else if constexpr (std::integral<Held>) {
      return static_cast<std::uint64_t>(held);
    } else {
      return 0;
    }
  };
  column.type.add(cell);
  column.kinds.push_back(cell.value.index());
  column.words.push_back(std::visit(word_of, cell.value));
  bytes_ += kCellBytes;
}

void ColumnSink::StoredTable::drop_or_refuse() {
  if (!has_file_) {
    throw InputError("the table " + quote(name_) +
                     " is too large for memory; give out=\"FOLDER\" to have it written as CSV, or "
                     "ask for fewer rows");
  }
  bytes_left_ += std::exchange(bytes_, 0);
  columns_.clear();
}

py::object ColumnSink::StoredTable::take() {
  if (columns_.empty()) return py::none();
  py::list columns;
  for (StoredColumn& column : columns_) {
    py::list texts(column.texts.size());
    for (const auto& [text, number] : std::exchange(column.texts, {}))
      texts[number] = valid_utf8(text);
    columns.append(py::make_tuple(to_python(column.name), column.type.name(),
                                  take_bytes(column.kinds), take_bytes(column.words), texts));
  }
  return columns;
}

TableSink* ColumnSink::open_table(const TableInfo& table) {
  StoredStudy& study = studies_.back();
  return &study.tables.emplace_back(table, study.info.has_folder, bytes_left_);
}

py::list ColumnSink::take() {
  py::list studies;
  for (auto& [info, stored, text, findings] : studies_) {
    py::dict tables;
    for (const std::string& name : info.tables) {
      const auto table = std::ranges::find(stored, name, &StoredTable::name);
      if (table != stored.end()) tables[to_python(name)] = table->take();
    }
    py::dict options;
    for (const auto& [key, values] : info.options)
      options[to_python(key)] = list_of(values, to_python);
    studies.append(py::dict(py::arg("name") = to_python(info.name), py::arg("kind") = info.kind,
                            py::arg("options") = options, py::arg("grid") = info.grid,
                            py::arg("tables") = tables, py::arg("text") = to_python(text),
                            py::arg("findings") = list_of(findings, to_python)));
  }
  return studies;
}

}  // namespace playout
