#include "experiments/bots/strategy_names.hpp"

#include "sim/sevens/strategies/built_in.hpp"
#include "sim/text.hpp"

namespace playout {
namespace {

std::string standard_name(std::string_view text, const std::string& /*folder*/) {
  return sevens::find_built_in(text).name;
}

}  // namespace

Type strategy_list_type() {
  return list_type({.placeholder = "STRATEGY", .standardise = standard_name});
}

Type opponents_type() {
  return {.placeholder = "STRATEGY[+...]",
          .standardise = [](std::string_view text, const std::string& folder) {
            std::vector<std::string> names = opponent_names(std::string(text));
            for (std::string& name : names) name = standard_name(name, folder);
            return join(names, "+");
          }};
}

std::vector<std::string> opponent_names(const std::string& opponents) {
  return split(opponents, "+");
}

sevens::Strategy make_strategy(const std::string& name, sevens::Rules rules) {
  return sevens::find_built_in(name).make(rules);
}

}  // namespace playout
