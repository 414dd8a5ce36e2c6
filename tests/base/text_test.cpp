#include "base/text.hpp"

#include "tests/catch.hpp"

namespace playout {

TEST_CASE("a near miss is offered its word, and a far one the whole list") {
  const std::vector<std::string> known = {"games", "seed", "sevens.simulate"};
  CHECK(suggest("gmaes", known) == "did you mean \"games\"?");
  CHECK(suggest("SEEDS", known) == "did you mean \"seed\"?");
  CHECK(suggest("simulate", known) == "did you mean \"sevens.simulate\"?");
  CHECK(suggest("xylophone", known) == "the choices are games, seed, sevens.simulate");
  CHECK(nearest_word("gmaes", known) == "games");
  CHECK(!nearest_word("xylophone", known));
}

TEST_CASE("only ASCII letters have a case") {
  CHECK(equal_ignoring_case("Total é", "tOTAL é"));
  CHECK(!equal_ignoring_case("total", "totals"));
  CHECK(!equal_ignoring_case("[", "{"));
}

TEST_CASE("splitting trims each piece and keeps the empty ones") {
  CHECK(split(" a,\u00A0b ;;c\r", ",;") == std::vector<std::string>{"a", "b", "", "c"});
}

TEST_CASE("quoted text can't steer a terminal or flood it") {
  CHECK(quote("a\x1b[2J") == "\"a\\x1b[2J\"");
  CHECK(quote(std::string(199, 'a') + "éé") == '"' + std::string(199, 'a') + "...\"");
}

TEST_CASE("thousands are separated") {
  CHECK(with_commas(999) == "999");
  CHECK(with_commas(50'063'860) == "50,063,860");
}

}  // namespace playout
