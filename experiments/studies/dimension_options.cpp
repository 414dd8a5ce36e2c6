#include "experiments/studies/dimension_options.hpp"

#include "solvers/dimension/notation.hpp"

namespace playout {

Option dimension_rules_option() {
  return {.name = "rules",
          .help = "the rule set; published is the boxed game's",
          .type = choice_type({"classic", "published"}),
          .fallback = "classic"};
}

dimension::Rules dimension_rules(const Settings& settings) {
  using enum dimension::Rules;
  return settings.text("rules") == name(kPublished) ? kPublished : kClassic;
}

std::vector<Column> solution_columns() { return {"constraints", "board", "score", "flag"}; }

Row solution_row(const dimension::Deal& deal, const dimension::Solution& solution) {
  return {to_string(deal), to_string(solution.board), solution.score.points, solution.score.flag};
}

}  // namespace playout
