#include "experiments/stats/cma_es.hpp"

#include <cmath>

#include "base/lists.hpp"
#include "tests/catch.hpp"

namespace playout {
namespace {

CmaEs::Point minimise(const CmaEs::Point& start, int generations, std::uint64_t seed,
                      const auto& cost) {
  CmaEs search(start, 16, seed);
  for (int generation = 0; generation < generations; ++generation) {
    const std::vector<CmaEs::Point> points = search.propose();
    search.learn(order_by(points.size(), [&](std::size_t i) { return cost(points[i]); }));
  }
  return search.centre();
}

TEST_CASE("CMA-ES finds the bottom of a narrow valley that lies across the axes") {
  const CmaEs::Point found = minimise({0.9, 0.1, 0.5}, 120, GENERATE(1, 2, 3), [](const auto& x) {
    return std::pow(x[0] + x[1] - 1, 2) + 1e4 * std::pow(x[0] - x[1] + 0.4, 2) +
           std::pow(x[2] - 0.2, 2);
  });
  CHECK(found[0] == Approx(0.3).margin(1e-6));
  CHECK(found[1] == Approx(0.7).margin(1e-6));
  CHECK(found[2] == Approx(0.2).margin(1e-6));
}

TEST_CASE("CMA-ES stays in the cube, even long after it has settled on a face") {
  const CmaEs::Point found =
      minimise({7, -7}, 1000, 1, [](const auto& x) { return x[0] + std::abs(x[1] - 0.6); });
  CHECK(found[0] == Approx(0).margin(1e-6));
  CHECK(found[1] == Approx(0.6).margin(1e-6));
}

}  // namespace
}  // namespace playout
