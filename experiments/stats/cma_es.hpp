// CMA-ES, with the default settings of Hansen's "The CMA Evolution Strategy: A Tutorial" (2016).
// It uses only the ranking of its candidates, so it suits scores that are noisy or that jump.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace playout {

/// Searches the unit cube. The same seed and rankings give the same candidates.
class CmaEs {
 public:
  using Point = std::vector<double>;

  CmaEs(const Point& start, std::size_t candidates, std::uint64_t seed);
  ~CmaEs();

  /// Its best guess so far.
  Point centre() const;
  /// The standard deviation of the candidates along their widest axis.
  double spread() const;

  /// Draws the next generation.
  std::vector<Point> propose();
  /// Takes the indices of that generation's candidates, sorted with the best first.
  void learn(std::span<const std::size_t> best_first);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace playout
