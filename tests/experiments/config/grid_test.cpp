#include "experiments/config/grid.hpp"

#include "tests/experiments/in_memory.hpp"

namespace playout {
namespace {

TEST_CASE("a grid has every combination, the last option changing fastest, and a list makes none") {
  const Option size{"size", "", count_type(1, 2000)};
  const Option words{"words", "", list_type(choice_type({"a", "b"}))};
  const Option on{"on", "", switch_type()};
  const std::vector<Setting> settings = {
      read_setting(size, {.values = {"1", "1k"}, .bracketed = true}),
      read_setting(words, {.values = {"B, a"}}),
      read_setting(on, {.values = {"yes", "no"}, .bracketed = true})};
  Texts points;
  for (const Settings& point : grid_points(settings)) {
    points.push_back(point.text("size") + " " + point.at("words").label() + " " + point.text("on"));
  }
  CHECK(points == Texts{"1 b,a true", "1 b,a false", "1000 b,a true", "1000 b,a false"});
  CHECK(grid_size(settings) == 4);
}

TEST_CASE("a value that equals the default counts as given, unless a record only spells it out") {
  const Option players{"players", "", count_type(2, 8), "4"};
  const auto given_as = [&](const std::string& value, Origin origin) {
    const Settings settings({read_setting(players, {.values = {value}, .origin = origin})});
    return std::pair(settings.given("players"), settings.insists_on("players"));
  };
  CHECK(given_as("4", Origin::kOwn) == std::pair(true, true));
  CHECK(given_as("4", Origin::kTopLevel) == std::pair(true, false));
  CHECK(given_as("4", Origin::kRecord) == std::pair(false, false));
  CHECK(given_as("5", Origin::kTopLevel) == std::pair(true, true));
  CHECK(given_as("5", Origin::kRecord) == std::pair(true, true));
  CHECK(!Settings({default_setting(players, {})}).given("players"));
}

}  // namespace
}  // namespace playout
