#include "experiments/stats/ratings.hpp"

#include <algorithm>
#include <cmath>

#include "experiments/stats/proportions.hpp"
#include "experiments/stats/scale.hpp"
#include "sim/seatings.hpp"
#include "sim/stream.hpp"
#include "tests/catch.hpp"

namespace playout {
namespace {

TEST_CASE("two players' ratings differ by the log of their odds") {
  const std::vector<Estimate> ratings = fit_ratings(2, {{{0, 1}, {30'000, 10'000}}}, 0.95);
  CHECK(ratings[0].value == Approx(std::log(3.0) / 2).margin(1e-5));
  CHECK(ratings[1].value == Approx(-ratings[0].value));
  CHECK(ratings[0].std_error == Approx(std::sqrt(1 / 30'000.0 + 1 / 10'000.0) / 2).epsilon(1e-4));
}

TEST_CASE("ratings stay finite and in order for players that never win or never lose") {
  for (const double games : {1ULL, 1000ULL, 1'000'000'000'000'000ULL}) {
    const std::vector<Estimate> ratings =
        fit_ratings(3, {{{0, 1, 2}, {games, 0, 0}}, {{1, 2}, {games, 0}}}, 0.95);
    CHECK(ratings[0].value > ratings[1].value);
    CHECK(ratings[1].value > ratings[2].value);
    CHECK(ratings[0].high < 60);
    CHECK(ratings[2].low > -60);
  }
}

TEST_CASE("the intervals of ratings cover the truth as often as they claim") {
  const std::vector<double> truth = {-0.9, -0.2, 0, 0.3, 0.8};
  std::uint64_t draws = 0;
  int covered = 0;
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<TableResult> tables;
    for (const Seating& seating : balanced_seatings(5, 3, 1)) {
      TableResult& table = tables.emplace_back(TableResult{seating, {0, 0, 0}});
      for (int game = 0; game < 10; ++game) {
        // The first of exponential clocks follows Luce's model.
        std::vector<double> clocks;
        for (const int player : seating) {
          const double uniform = static_cast<double>(SplitMix64::word(1, ++draws)) * 0x1p-64;
          clocks.push_back(-std::log(uniform) / std::exp(truth[player]));
        }
        ++table.wins[std::ranges::min_element(clocks) - clocks.begin()];
      }
    }
    const std::vector<Estimate> ratings = fit_ratings(5, tables, 0.9);
    for (int i = 0; i < 5; ++i)
      covered += ratings[i].low < truth[i] && truth[i] < ratings[i].high ? 1 : 0;
  }
  CHECK(covered == Approx(900).margin(35));
}

TEST_CASE("a mean has Student's interval") {
  // 0.4, 0.5 and 0.6, with two degrees of freedom, for which t is 4.302653.
  const Estimate mean = Scale().estimate({3, 1.5, 0.77});
  CHECK(mean.value == Approx(0.5));
  CHECK(mean.high == Approx(0.5 + 4.302653 * 0.1 / std::sqrt(3.0)));
}

}  // namespace
}  // namespace playout
