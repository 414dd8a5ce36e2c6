#include "playout/measure.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <stdexcept>

#include "tests/catch.hpp"

namespace playout {
namespace {

Move farthest_from_seven(const View& view) {
  return std::ranges::max(view.playable, {}, [](Card card) { return std::abs(card.value - 7); });
}

Move by_luck(const View& view) { return view.playable[view.luck % view.playable.size()]; }

bool is_consistent(const View& view) {
  const auto players = static_cast<std::size_t>(view.rules.players);
  std::vector<Card> played;
  for (const Move& move : view.history) {
    if (move) played.push_back(*move);
  }
  std::ranges::sort(played);
  std::size_t cards = view.table.size();
  for (const int size : view.hand_sizes) cards += size;
  return cards == 52 && view.hand_sizes.size() == players &&
         std::ranges::equal(played, view.table) && std::ranges::is_sorted(view.hand) &&
         std::ranges::includes(view.hand, view.playable) &&
         view.hand_sizes[view.seat] == std::ssize(view.hand) &&
         view.history.size() % players == static_cast<std::size_t>(view.seat);
}

}  // namespace

TEST_CASE("a user's function wins the very games of the built-in strategy that it restates") {
  const Rules rules = GENERATE(Rules{}, Rules{.players = 3, .opening = Suit::kHearts},
                               Rules{.players = 8, .passes = 3, .ace_high = true});
  const Comparison both = compare(farthest_from_seven, "farthest", {.games = 500, .rules = rules});
  CHECK(both.strategy.games == 500);
  CHECK(both.strategy.wins == both.baseline.wins);
  CHECK(both.p_value == 1);

  const Setup by_function{.games = 500, .rules = rules, .opponents = {farthest_from_seven}};
  const Setup by_name{.games = 500, .rules = rules, .opponents = {"farthest"}};
  CHECK(measure("lanes", by_function).wins == measure("lanes", by_name).wins);
}

TEST_CASE("the library measures the known win rates") {
  const Comparison both = compare("lanes", "random", {.games = 100'000, .confidence = 0.9999});
  CHECK(both.strategy.win_rate.low < 0.53211);
  CHECK(both.strategy.win_rate.high > 0.53211);
  CHECK(both.difference.value == Approx(0.28211).margin(0.01));
}

TEST_CASE("a function's view adds up, and its notes last for one game") {
  std::atomic<int> games_begun = 0;
  std::atomic<int> bad_views = 0;
  const auto watcher = [&, has_begun = false](const View& view) mutable -> Move {
    if (!std::exchange(has_begun, true)) ++games_begun;
    if (!is_consistent(view)) ++bad_views;
    return view.may_pass ? Move() : by_luck(view);
  };
  measure(watcher, {.games = 300, .rules = {.passes = 2}});
  CHECK(games_begun == 300);
  CHECK(bad_views == 0);
}

TEST_CASE("a function that takes its chance from the view repeats on any number of threads") {
  const Measurement alone = measure(by_luck, {.games = 3000, .confidence = 0.9999, .threads = 1});
  CHECK(measure(by_luck, {.games = 3000, .threads = 5}).wins == alone.wins);
  CHECK(alone.win_rate.low < 0.25);
  CHECK(alone.win_rate.high > 0.25);
}

TEST_CASE("the library refuses a bad setup, and a strategy's faults reach the caller") {
  for (const Setup& setup :
       {Setup{.games = 0}, Setup{.rules = {.players = 9}}, Setup{.rules = {.passes = -1}},
        Setup{.opponents = {}}, Setup{.opponents = {"first", "first"}}, Setup{.confidence = 95},
        Setup{.threads = -1}}) {
    CHECK_THROWS_AS(measure("first", setup), std::invalid_argument);
  }
  CHECK_THROWS_WITH(measure("lans"), mentions("did you mean \"lanes\""));
  CHECK_THROWS_WITH(measure([](const View&) { return Card{Suit::kSpades, 99}; }),
                    mentions("not playable"));
  CHECK_THROWS_WITH(measure([](const View&) { return Move(); }), mentions("illegal"));
  CHECK_THROWS_AS(measure([](const View&) -> Move { throw std::domain_error("mine"); }),
                  std::domain_error);
}

}  // namespace playout
