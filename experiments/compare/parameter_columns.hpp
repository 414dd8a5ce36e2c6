#pragma once

#include <string>
#include <vector>

#include "experiments/compare/game.hpp"

namespace playout {

/// The columns `param_NAME`, one for each parameter that the user set for any of the strategies.
/// The other strategies show their default value there, or an empty cell if they don't have that
/// parameter.
class ParameterColumns {
 public:
  ParameterColumns(const std::vector<StrategyName>& strategies, Game& game);

  const std::vector<std::string>& names() const { return names_; }

  /// These append the parameters' columns, or one strategy's cells. The columns are hidden on a
  /// terminal, because the strategies' labels already show the values.
  std::vector<Column> after(std::vector<Column> columns) const;
  Row after(Row row, std::size_t strategy) const;

 private:
  std::vector<std::string> names_;
  std::vector<Row> rows_;
};

Cell cell_of(const ParameterValue& value);

}  // namespace playout
