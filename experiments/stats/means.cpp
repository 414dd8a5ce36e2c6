#include "experiments/stats/means.hpp"

#include <algorithm>
#include <cmath>

#include <boost/math/distributions/students_t.hpp>

namespace playout {

Estimate estimate_mean_probability(double sum, double sum_of_squares, std::uint64_t count,
                                   double confidence) {
  const auto n = static_cast<double>(count);
  const double mean = sum / n;
  if (count < 2) return {mean, NAN, 0, 1};
  // Only chances of 0 and 1 equal their squares. Student's interval has no width if all are alike.
  if (sum == sum_of_squares) return estimate_rate(std::llround(sum), count, confidence);
  const double std_error = std::sqrt(std::max(0.0, sum_of_squares - sum * mean) / (n - 1) / n);
  const boost::math::students_t distribution(n - 1);
  const double reach = std_error * quantile(complement(distribution, (1 - confidence) / 2));
  return {mean, std_error, std::max(0.0, mean - reach), std::min(1.0, mean + reach)};
}

}  // namespace playout
