#include "experiments/dimension/explanation.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "solvers/dimension/conflicts.hpp"
#include "solvers/dimension/notation.hpp"
#include "solvers/dimension/solve.hpp"

namespace playout {
namespace {

using dimension::Deal;
using dimension::Rules;

std::string list_sets(std::string_view heading, const std::vector<Deal>& sets) {
  constexpr std::size_t kMostShown = 20;
  if (sets.empty()) return "";
  std::string text = fmt::format("\n{}:\n", heading);
  for (std::size_t i = 0; i < std::min(sets.size(), kMostShown); ++i) {
    text += fmt::format("  {}\n", to_string(sets[i]));
  }
  if (sets.size() > kMostShown)
    text += fmt::format("  ... and {} more\n", sets.size() - kMostShown);
  return text;
}

std::string explain_conflicts(const Deal& deal, Rules rules) {
  const dimension::DealConflicts conflicts = conflicts_in(deal, rules);
  std::string text = list_sets("These cards can't be met together", conflicts.on_any_board) +
                     list_sets("These can be met together only with fewer than 11 spheres",
                               conflicts.on_full_board);
  if (conflicts.size_limit) {
    text += fmt::format("\nThis deal is large, so only sets of up to {} cards were tried.\n",
                        *conflicts.size_limit);
  }
  return text;
}

}  // namespace

std::string score_line(dimension::Score score) {
  return fmt::format("score={} flag={}", score.points, score.flag);
}

std::string explain_cards(const dimension::Board& board, const Deal& deal, Rules rules) {
  std::string text;
  int missed = 0;
  for (const dimension::Card card : deal) {
    const bool is_met = meets(board, card, deal, rules);
    missed += is_met ? 0 : 1;
    text += fmt::format("  {:6}  {:3}  {}\n", is_met ? "met" : "missed", to_string(card),
                        in_words(card, rules, partner_is_dealt(card, deal)));
  }
  const dimension::Mix mix = board.mix();
  const dimension::Score score = score_of(mix, missed, rules);
  text += fmt::format("{}{}", deal.empty() ? "" : "\n", counted(mix.spheres(), "sphere"));
  if (missed > 0) text += fmt::format(", less 2 for each missed card ({})", missed);
  const bool is_floored = score.points > mix.spheres() - dimension::kMissPenalty * missed;
  text += fmt::format(": {}{}. ", counted(score.points, "point"),
                      is_floored ? ", the least possible" : "");
  if (score.flag) return text + "Every card is met and every colour used, which earns the flag.\n";
  return text +
         (missed > 0 ? "The flag needs every card met.\n" : "The flag needs all five colours.\n");
}

std::string explain_deal(const Deal& deal, Rules rules, std::uint64_t best_boards,
                         std::uint64_t perfect_boards) {
  return fmt::format("Best boards: {}. Boards of any size that meet every card: {}.\n{}",
                     with_commas(best_boards), with_commas(perfect_boards),
                     explain_conflicts(deal, rules));
}

std::string compare_with_best(dimension::Score score, const Deal& deal, Rules rules) {
  const dimension::Solution best = solve(deal, rules);
  if (best.score == score) return "No board does better.\n";
  const int gap = best.score.points - score.points;
  return fmt::format("This board is {} short of the best: {} {}\n",
                     gap > 0 ? counted(gap, "point") : "only the flag", to_string(best.board),
                     score_line(best.score));
}

std::string fit_to_terminal(std::string_view text) {
  constexpr std::size_t kColumns = 80;
  constexpr std::size_t kWordingColumn = 15;
  std::string fitted;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    const bool is_card = line.starts_with(' ');
    const std::size_t cut = line.rfind(is_card ? ", " : ". ", kColumns - 1);
    if (line.size() <= kColumns || cut == std::string_view::npos) {
      fitted += fmt::format("{}\n", line);
    } else {
      fitted += fmt::format("{}\n{}{}\n", line.substr(0, cut + 1),
                            std::string(is_card ? kWordingColumn : 0, ' '), line.substr(cut + 2));
    }
  }
  return fitted;
}

}  // namespace playout
