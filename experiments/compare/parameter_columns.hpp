#pragma once

#include <string>
#include <vector>

#include "experiments/compare/game.hpp"

namespace playout {

/// A column `param_NAME` for each parameter that any of some strategies is given. A strategy that
/// is not given it shows its default, or nothing if it has no such parameter.
class ParameterColumns {
 public:
  ParameterColumns(const std::vector<StrategyName>& strategies, Game& game);

  const std::vector<std::string>& names() const { return names_; }

  /// They are hidden on a terminal, where the labels show the parameters.
  std::vector<Column> after(std::vector<Column> columns) const;
  Row after(Row row, std::size_t strategy) const;

 private:
  std::vector<std::string> names_;
  std::vector<Row> rows_;
};

Cell cell_of(const ParameterValue& value);

}  // namespace playout
