#include "experiments/stats/series.hpp"

#include "sim/stream.hpp"
#include "tests/catch.hpp"

namespace playout {

TEST_CASE("a series has the sums of its numbers, up to any game") {
  Series first;
  Series second;
  const auto value = [](int series, std::uint64_t game) -> unsigned {
    return game > 150 && series == 2 ? 0 : game_key(series, game) % 300;
  };
  for (std::uint64_t game = 200; game-- > 0;) {
    first.set(game, value(1, game));
    second.set(game, value(2, game));
  }
  std::uint64_t sum = 0;
  std::uint64_t products = 0;
  for (std::uint64_t games = 0; games <= 200; ++games) {
    REQUIRE(first.sum(games) == sum);
    REQUIRE(first.sum_of_products(second, games) == products);
    sum += value(1, games);
    products += std::uint64_t{value(1, games)} * value(2, games);
  }
}

}  // namespace playout
