#include "experiments/output/results.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/output/console.hpp"
#include "experiments/output/csv.hpp"
#include "experiments/output/terminal_table.hpp"

namespace playout {

void Table::add(Row row) {
  if (row.size() != columns_.size()) throw std::logic_error("a row does not fit " + name_);
  if (is_kept()) {
    std::string line = csv_line(row);
    line.pop_back();
    write(line += line_end_);
  }
  if (++rows_ <= preview_limit_) {
    row.insert(row.begin(), grid_cells_.begin(), grid_cells_.end());
    preview_.push_back(std::move(row));
  }
}

void Table::write(const std::string& line) {
  if (file_) file_->write(line);
  if (prints_csv_) print_result(line);
}

std::string Table::draw() const {
  if (preview_.empty()) return "";
  std::string drawing = draw_table(preview_columns_, preview_);
  if (rows_ > preview_.size()) {
    drawing += fmt::format("... and {} more rows{}\n", with_commas(rows_ - preview_.size()),
                           file_ ? " in " + name_ + ".csv" : "; --out DIR writes them all");
  }
  return drawing;
}

Results::Results(std::string study, std::vector<std::string> tables,
                 const std::vector<Settings>& grid, Destination destination)
    : study_(std::move(study)), names_(std::move(tables)), grid_(grid), destination_(destination) {
  for (const Setting& setting : grid_.front().all()) {
    const std::string& key = setting.option->name;
    const auto differs = [&](const Settings& other) { return other.list(key) != setting.values; };
    if (std::ranges::any_of(grid_, differs)) grid_keys_.push_back(key);
  }
}

bool Results::varies(const std::string& key) const {
  return std::ranges::find(grid_keys_, key) != grid_keys_.end();
}

std::vector<std::string> Results::option_columns(const Table& table) const {
  std::vector<std::string> keys;
  for (const Setting& setting : settings_->all()) {
    const std::string& key = setting.option->name;
    const bool has_column = std::ranges::count(table.columns_, key, &Column::name) > 0;
    const bool tells_rows_apart = setting.option->effect == Effect::kResults || varies(key);
    if (tells_rows_apart && !has_column) keys.push_back(key);
  }
  return keys;
}

Table& Results::open(const std::string& name, std::vector<Column> columns,
                     std::size_t preview_rows) {
  if (std::ranges::count(names_, name) == 0) throw std::logic_error("undeclared table " + name);
  Table& table = tables_.emplace_back();
  table.name_ = name;
  table.columns_ = std::move(columns);
  table.prints_csv_ = destination_.csv && name == names_.front();
  table.preview_limit_ = destination_.csv ? 0 : preview_rows;
  if (destination_.folder != nullptr) {
    table.file_ = std::make_unique<WholeFile>(file(name + ".csv"));
  }
  table.has_file_ = has_folder();

  Row header;
  for (const Column& column : table.columns_) header.emplace_back(column.name);
  for (const std::string& key : option_columns(table)) {
    header.emplace_back(key);
    if (varies(key)) table.preview_columns_.emplace_back(key);
  }
  for (const Column& column : table.columns_) {
    const bool must_show = column.look == Look::kHidden && varies(column.name);
    table.preview_columns_.emplace_back(column.name, must_show ? Look::kPlain : column.look);
  }
  table.write(csv_line(header));
  return table;
}

Table& Results::table(const std::string& name, std::vector<Column> columns,
                      std::size_t preview_rows) {
  const auto known = std::ranges::find(tables_, name, &Table::name_);
  if (known != tables_.end() &&
      !std::ranges::equal(known->columns_, columns, {}, &Column::name, &Column::name)) {
    throw InputError(fmt::format(
        "the points of study {} give different columns, so their rows can't be stacked; "
        "make each a study of its own",
        quote(study_)));
  }
  Table& table = known != tables_.end() ? *known : open(name, std::move(columns), preview_rows);

  // The empty first cell stands for the row's own cells.
  Row line_end(1);
  table.grid_cells_.clear();
  for (const std::string& key : option_columns(table)) {
    line_end.emplace_back(join(settings_->list(key), ","));
    if (varies(key)) table.grid_cells_.push_back(line_end.back());
  }
  table.line_end_ = csv_line(line_end);
  return table;
}

void Results::finding(const std::string& sentence) {
  std::vector<std::string> point;
  point.reserve(grid_keys_.size());
  for (const std::string& key : grid_keys_) point.push_back(key + " = " + settings_->text(key));
  findings_.push_back(point.empty() ? sentence : join(point, ", ") + ": " + sentence);
}

std::string Results::file(const std::string& name) const {
  return destination_.folder == nullptr ? "" : destination_.folder->claim(study_ + "/" + name);
}

std::string Results::finish() {
  std::vector<std::string> parts = {text_};
  for (Table& table : tables_) {
    if (table.file_) table.file_->commit();
    parts.push_back(table.draw());
  }
  // A resumed run of another length may have no rows for a table that the last one wrote.
  for (const std::string& name : names_) {
    if (destination_.folder != nullptr && std::ranges::count(tables_, name, &Table::name_) == 0) {
      destination_.folder->remove(fmt::format("{}/{}.csv", study_, name));
    }
  }
  findings_.resize(std::min(findings_.size(), kScreenful));
  if (!findings_.empty()) parts.push_back(join(findings_, "\n") + "\n");
  std::erase(parts, "");
  return destination_.csv ? "" : join(parts, "\n");
}

}  // namespace playout
