#include "playout/strategy.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "tests/catch.hpp"

namespace playout {
namespace {

class Farthest {
 public:
  explicit Farthest(sevens::Parameters& parameters) : reach_(parameters.number("reach", 1)) {}

  sevens::Card choose(const sevens::Position& position) const {
    return *std::ranges::max_element(position.playable, {}, [&](sevens::Card card) {
      return reach_ * std::abs(card.value() - 7);
    });
  }

 private:
  double reach_;
};

struct FirstInHand {
  static sevens::Card choose(const sevens::Position& position) { return position.hand.first(); }
};

struct FirstPlayable {
  static sevens::Card choose(const sevens::Position& position) { return position.playable.first(); }
};

}  // namespace

TEST_CASE("a position strategy's type is measured, with the parameters that it is given") {
  const Setup setup{.games = 2000, .rules = {.players = 5, .ace_high = true}};
  CHECK(measure(FirstPlayable(), setup).wins == measure("first", setup).wins);
  CHECK(measure(as_strategy<Farthest>(), setup).wins == measure("farthest", setup).wins);
  CHECK(compare(as_strategy<Farthest>({{"reach", 0}}), "first", setup).difference.value == 0);
  CHECK_THROWS_WITH(as_strategy<Farthest>({{"raech", 0}}), mentions("it has reach"));
  CHECK_THROWS_AS(measure(FirstInHand()), std::logic_error);
}

TEST_CASE("a position strategy can be called as any other function") {
  const auto choose = std::get<std::function<Move(const View&)>>(as_strategy<Farthest>());
  const auto wrapped = [&](const View& view) { return choose(view); };
  CHECK(measure(wrapped, {.games = 300}).wins == measure("farthest", {.games = 300}).wins);
}

TEST_CASE("the library takes the names that the program does") {
  const std::string name =
      GENERATE("farthest_rank.py", "farthest.cpp", "farthest_batch.py", "farthest_entry.py");
  const Comparison both =
      compare("tests/data/strategies/" + name + ":reach=0", "first", {.games = 100});
  CHECK(both.strategy.wins == both.baseline.wins);
  CHECK(both.p_value == 1);
}

TEST_CASE("the library's opponents may be self, and a built-in name may have options") {
  CHECK(measure("lanes", {.games = 500, .opponents = {"self"}}).wins ==
        measure("lanes", {.games = 500, .opponents = {"lanes"}}).wins);
  CHECK(measure("search:samples=1", {.games = 2}).games == 2);
  CHECK_THROWS_AS(measure("study:train"), std::invalid_argument);
}

}  // namespace playout
