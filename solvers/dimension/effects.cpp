#include "solvers/dimension/effects.hpp"

#include <vector>

#include <Eigen/Core>

#include "solvers/combinatorics/binomial.hpp"

namespace playout::dimension {
namespace {

using Sums = Eigen::Matrix<std::int64_t, Eigen::Dynamic, Eigen::Dynamic>;

/// A divisor of 0 means that the deals can't tell the effects apart. The least-norm solution is 0.
Eigen::MatrixXd divided(const Sums& sums, double divisor) {
  if (divisor == 0) return Eigen::MatrixXd::Zero(sums.rows(), sums.cols());
  return sums.cast<double>() / divisor;
}

}  // namespace

// The deals are all the k-subsets of n cards, so the normal equations are diagonal on effects that
// sum to zero: their matrix multiplies card effects by C(n-2, k-1) and pair effects by C(n-4, k-2)
// (the eigenvalues of the Johnson scheme). Solving them is centring the sums and dividing. The
// centring is done in integers, scaled up, so an effect that is zero comes out as exactly zero.
Effects fit_effects(const Census& census, const Scope& scope) {
  const std::vector<int> cards = scope.in_order(scope.deck - scope.required);
  const int n = static_cast<int>(cards.size());
  const int k = scope.cards - scope.required.size();

  const Sums card_sums = Sums::NullaryExpr(n, 1, [&](Eigen::Index i, Eigen::Index) -> std::int64_t {
    return census.holding(cards[i]).points;
  });
  const Sums pair_sums =
      Sums::NullaryExpr(n, n, [&](Eigen::Index i, Eigen::Index j) -> std::int64_t {
        return i == j ? 0 : census.points(cards[i], cards[j]);
      });

  const Sums centred_cards = n * card_sums.array() - card_sums.sum();
  const Sums row_sums = pair_sums.rowwise().sum().replicate(1, n);
  Sums centred_pairs =
      (n - 1) * ((n - 2) * pair_sums - row_sums - row_sums.transpose()).array() + pair_sums.sum();
  centred_pairs.diagonal().setZero();

  const auto card_eigenvalue = static_cast<double>(binomial(n - 2, k - 1));
  const auto pair_eigenvalue = static_cast<double>(binomial(n - 4, k - 2));
  const Eigen::MatrixXd of_card = divided(centred_cards, n * card_eigenvalue);
  const Eigen::MatrixXd of_pair = divided(centred_pairs, (n - 1) * (n - 2) * pair_eigenvalue);

  Effects effects{.mean = census.all().mean()};
  // Added in a fixed order, unlike Eigen's vectorised sums, so that every machine rounds alike.
  double explained_by_cards = 0;
  double explained_by_pairs = 0;
  for (int i = 0; i < n; ++i) {
    effects.of_card[cards[i]] = of_card(i);
    explained_by_cards += card_eigenvalue * of_card(i) * of_card(i);
    for (int j = 0; j < n; ++j) {
      effects.of_pair[cards[i]][cards[j]] = of_pair(i, j);
      explained_by_pairs += pair_eigenvalue * of_pair(i, j) * of_pair(i, j) / 2;
    }
  }
  double total = 0;
  for (Grade grade = 0; grade < kGrades; ++grade) {
    const double deviation = score_of(grade).points - effects.mean;
    total += static_cast<double>(census.deals(grade)) * deviation * deviation;
  }
  if (total > 0) {
    effects.r_squared_of_cards = explained_by_cards / total;
    effects.r_squared_with_pairs = (explained_by_cards + explained_by_pairs) / total;
  }
  return effects;
}

}  // namespace playout::dimension
