#include "experiments/run/results.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/text.hpp"
#include "experiments/run/plan.hpp"
#include "experiments/run/results_folder.hpp"

namespace playout {
namespace {

Cell option_cell(const Settings& settings, const std::string& key) {
  using enum OptionType::Syntax;
  const Setting& setting = settings.at(key);
  const OptionType& type = setting.option->type;
  if (type.is_list() || type.syntax == kText) return setting.label();
  if (type.syntax == kSwitch) return settings.is_on(key);
  return type.syntax == kCount ? Cell(settings.count(key)) : Cell(settings.number(key));
}

}  // namespace

void Table::add(const Row& row) {
  if (row.size() != columns_.size()) throw std::logic_error("a row does not fit its table");
  for (TableSink* const sink : sinks_) sink->add(row);
}

void Table::expect(std::uint64_t rows) {
  for (TableSink* const sink : sinks_) sink->expect(rows);
}

bool Table::is_kept() const { return std::ranges::any_of(sinks_, &TableSink::keeps_every_row); }

Table Results::open(const std::string& name, std::vector<Column> columns,
                    std::size_t preview_rows) const {
  const std::vector<std::string> declared = study_.tables();
  if (!contains(declared, name)) throw std::logic_error("undeclared table " + name);
  TableInfo info{.name = name,
                 .columns = std::move(columns),
                 .is_main = name == declared.front(),
                 .preview_rows = preview_rows};
  Table table;
  for (const Setting& setting : study_.settings) {
    const std::string& key = setting.key();
    const bool varies = setting.makes_grid();
    const auto own = std::ranges::find(info.columns, key, &Column::name);
    const bool is_taken = own != info.columns.end();
    if (is_taken && varies && own->shows_option) {
      if (own->look == Look::kHidden) own->look = Look::kPlain;
    } else if (varies || (!is_taken && setting.option->effect == Effect::kResults)) {
      info.option_columns.emplace_back(is_taken ? "option_" + key : key,
                                       varies ? Look::kPlain : Look::kHidden);
      table.keys_.push_back(key);
    }
  }
  for (Sink* const sink : destination_.sinks) {
    if (TableSink* const opened = sink->open_table(info)) table.sinks_.push_back(opened);
  }
  table.columns_ = std::move(info.columns);
  return table;
}

Table& Results::table(const std::string& name, const std::vector<Column>& columns,
                      std::size_t preview_rows) {
  if (!tables_.contains(name)) tables_.emplace(name, open(name, columns, preview_rows));
  Table& table = tables_.at(name);
  if (!std::ranges::equal(table.columns_, columns, {}, &Column::name, &Column::name)) {
    throw std::logic_error("the columns of " + name + " changed, and are not optional_columns");
  }
  const Row options =
      list_of(table.keys_, std::bind_front(option_cell, std::cref(study_.grid[point_])));
  for (TableSink* const sink : table.sinks_) sink->set_options(options);
  return table;
}

void Results::show(const std::string& text) const {
  for (Sink* const sink : destination_.sinks) sink->show(text);
}

void Results::stream(const std::string& text) const {
  for (Sink* const sink : destination_.sinks) sink->stream(text);
}

std::string Results::at_point(const std::string& text) const {
  std::vector<std::string> point;
  for (const Setting& setting : study_.settings) {
    const std::string& key = setting.key();
    if (setting.makes_grid()) point.push_back(key + " = " + study_.grid[point_].at(key).label());
  }
  return point.empty() ? text : printable(join(point, ", ")) + ": " + text;
}

void Results::finding(const std::string& sentence) const {
  for (Sink* const sink : destination_.sinks) sink->finding(at_point(sentence));
}

void Results::failure(const std::string& text) const {
  for (Sink* const sink : destination_.sinks) sink->failure(at_point(text));
}

std::string Results::file(const std::string& name) const {
  return destination_.folder == nullptr ? "" : destination_.folder->claim(study_.name + "/" + name);
}

const std::set<std::string>& Results::values_of(const std::string& key) const {
  const auto [known, is_new] = values_.try_emplace(key);
  for (std::size_t i = 0; is_new && i < study_.grid.size(); ++i) {
    if (study_.grid[i].has(key)) known->second.insert(study_.grid[i].text(key));
  }
  return known->second;
}

void Results::publish(Product product) const {
  if (destination_.products == nullptr) return;
  destination_.products->put(study_.name, study_.settings, study_.grid[point_], std::move(product));
}

std::string Results::grid_name(const std::string& stem) const {
  return study_.grid.size() == 1 ? stem : stem + "-" + std::to_string(point_ + 1);
}

}  // namespace playout
