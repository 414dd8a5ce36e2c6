#include "experiments/stats/first_place.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace playout {

// Each deal scores x = 1, 0 or -1 for the first player. A gambler who stakes a fixed share of her
// wealth on each deal, and gets back (1 + x) / (1 + lead) for each unit, can't expect to gain
// unless the mean of x is above `lead`. The best share isn't known, so the e-value is the mean
// wealth of gamblers with shares 0.9, 0.45, 0.225 and so on. It falls as `lead` rises, so for one
// ordered pair every false claim, at whatever lead, implies the one rare event at the true lead.
double log_evidence_of_lead(PairedWins wins, double lead) {
  constexpr std::size_t kGamblers = 12;
  const auto won = static_cast<double>(wins.only_first);
  const auto lost = static_cast<double>(wins.only_second);
  const double level = static_cast<double>(wins.games) - won - lost;

  std::array<double, kGamblers> log_wealths{};
  double share = 0.9;
  for (double& log_wealth : log_wealths) {
    const auto log_return = [&](double x) { return std::log1p(share * (x - lead) / (1 + lead)); };
    log_wealth = won * log_return(1) + level * log_return(0) + lost * log_return(-1);
    share /= 2;
  }
  const double richest = std::ranges::max(log_wealths);
  double sum = 0;
  for (const double log_wealth : log_wealths) sum += std::exp(log_wealth - richest);
  return richest + std::log(sum / kGamblers);
}

Standing FirstPlaceRule::standing(PairedWins leader_and_rival) const {
  const auto [games, only_leader, only_rival] = leader_and_rival;
  const double enough = std::log(static_cast<double>(entries * (entries - 1)) / (1 - confidence));
  const auto shows = [&](PairedWins wins, double lead) {
    return log_evidence_of_lead(wins, lead) >= enough;
  };
  if (shows(leader_and_rival, 0)) return Standing::kBehind;
  const bool is_close =
      shows(leader_and_rival, -tie_margin) && shows({games, only_rival, only_leader}, -tie_margin);
  return is_close ? Standing::kTied : Standing::kOpen;
}

}  // namespace playout
