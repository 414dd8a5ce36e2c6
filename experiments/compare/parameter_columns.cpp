#include "experiments/compare/parameter_columns.hpp"

#include <algorithm>
#include <set>

#include "base/lists.hpp"

namespace playout {

ParameterColumns::ParameterColumns(const std::vector<StrategyName>& strategies, Game& game)
    : rows_(strategies.size()) {
  std::set<std::string> given;
  for (const StrategyName& strategy : strategies) {
    for (const auto& [key, text] : strategy.parameters) given.insert(key);
  }
  for (const std::string& key : given) {
    names_.push_back("param_" + key);
    for (std::size_t i = 0; i < strategies.size(); ++i) {
      const ParameterList own = game.describe(strategies[i]).parameters;
      const auto found = std::ranges::find(own, key, &Parameter::name);
      rows_[i].push_back(found == own.end() ? Cell() : cell_of(found->value_in(strategies[i])));
    }
  }
}

std::vector<Column> ParameterColumns::after(std::vector<Column> columns) const {
  append_all(columns, list_of(names_, hidden));
  return columns;
}

Row ParameterColumns::after(Row row, std::size_t strategy) const {
  append_all(row, rows_[strategy]);
  return row;
}

Cell cell_of(const ParameterValue& value) {
  Cell cell;
  std::visit([&](const auto& held) { cell.value = held; }, value);
  return cell;
}

}  // namespace playout
