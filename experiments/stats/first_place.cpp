#include "experiments/stats/first_place.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace playout {
namespace {

/// The log of the mean wealth of the gamblers that `log_evidence_of_lead` describes.
/// `log_wealth_at` takes the share of her wealth that one gambler stakes.
double log_mean_wealth(const auto& log_wealth_at) {
  constexpr std::size_t kGamblers = 12;
  std::array<double, kGamblers> log_wealths{};
  double share = 1.8;
  for (double& log_wealth : log_wealths) log_wealth = log_wealth_at(share /= 2);
  const double richest = std::ranges::max(log_wealths);
  double sum = 0;
  for (const double log_wealth : log_wealths) sum += std::exp(log_wealth - richest);
  return richest + std::log(sum / kGamblers);
}

/// As `log_evidence_of_lead`, but a deal may score anything from -1 to 1, and only the sums of the
/// scores are known. It uses a lower bound on each gambler's wealth: for y of at least -1,
/// log(1 + cy) is at least cy + (log(1 - c) + c)y² (Fan, Grama and Liu, 2015).
double log_evidence_of_mean(double games, double sum, double squares, double lead) {
  const double y = (sum - games * lead) / (1 + lead);
  const double y_squared =
      (squares - 2 * lead * sum + games * lead * lead) / (1 + lead) / (1 + lead);
  return log_mean_wealth(
      [&](double share) { return share * y + (std::log1p(-share) + share) * y_squared; });
}

}  // namespace

// Each deal scores x = 1, 0 or -1 for the first player. A gambler who stakes a fixed share of her
// wealth on each deal, and gets back (1 + x) / (1 + lead) for each unit, can't expect to gain
// unless the mean of x is above `lead`. The best share isn't known, so the e-value is the mean
// wealth of gamblers with shares 0.9, 0.45, 0.225 and so on. The e-value falls as `lead` rises. So
// a false claim about any lead needs a high e-value at the true lead, and testing several leads
// adds no risk.
double log_evidence_of_lead(PairedWins wins, double lead) {
  const auto won = static_cast<double>(wins.only_first);
  const auto lost = static_cast<double>(wins.only_second);
  const double drawn = static_cast<double>(wins.games) - won - lost;

  return log_mean_wealth([&](double share) {
    const auto log_return = [&](double x) { return std::log1p(share * (x - lead) / (1 + lead)); };
    return won * log_return(1) + drawn * log_return(0) + lost * log_return(-1);
  });
}

Standing FirstPlaceRule::standing(const PairedSample& leader_and_rival) const {
  const std::uint64_t games = leader_and_rival.games;
  const double sum = leader_and_rival.sum;
  const double squares = leader_and_rival.squares;
  const double enough = std::log(static_cast<double>(entries * (entries - 1)) / (1 - confidence));
  // Whether the games show more than this lead, for the leader (sign 1) or the rival (sign -1).
  const auto shows = [&](int sign, double lead) {
    if (leader_and_rival.is_won_or_lost)
      return log_evidence_of_lead(PairedSample{{games, sign * sum, squares}}.wins(), lead) >=
             enough;
    return lead <= -widest_gap ||
           log_evidence_of_mean(static_cast<double>(games), sign * sum / widest_gap,
                                squares / widest_gap / widest_gap, lead / widest_gap) >= enough;
  };
  if (shows(1, 0)) return Standing::kBehind;
  return shows(1, -tie_margin) && shows(-1, -tie_margin) ? Standing::kTied : Standing::kOpen;
}

}  // namespace playout
