// What the Dimension studies share.
#pragma once

#include <vector>

#include "experiments/config/settings.hpp"
#include "experiments/table/table.hpp"
#include "solvers/dimension/notation.hpp"
#include "solvers/dimension/solve.hpp"

namespace playout {

inline Option dimension_rules_option() {
  return {"rules", "the rule set; choose published for the rules of the boxed game",
          choice_type({"classic", "published"}), "classic"};
}

inline dimension::Rules parse_dimension_rules(std::string_view text) {
  const std::string word = dimension_rules_option().type.parse(text, {}).text;
  return word == "published" ? dimension::Rules::kPublished : dimension::Rules::kClassic;
}

inline dimension::Rules dimension_rules(const Settings& settings) {
  return parse_dimension_rules(settings.text("rules"));
}

/// A list of cards. `canonical` checks one item and returns its standard spelling.
inline OptionType dimension_cards_type(std::function<std::string(std::string_view)> canonical) {
  OptionType type = list_type(text_type("CARD", std::move(canonical)));
  type.split = [](auto text, const ParseContext&) { return dimension::split_cards(text); };
  return type;
}

inline std::vector<Column> solution_columns() {
  return {"constraints", option_column("board"), "score", "flag"};
}

inline Row solution_row(const dimension::Deal& deal, const dimension::Solution& solution) {
  return {to_string(deal), to_string(solution.board), solution.score.points, solution.score.flag};
}

}  // namespace playout
