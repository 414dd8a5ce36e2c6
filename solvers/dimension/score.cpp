#include "solvers/dimension/score.hpp"

namespace playout::dimension {

bool partner_is_dealt(Card card, const Deal& deal) {
  const std::optional<Card> other = partner(card);
  return other && std::ranges::find(deal, *other) != deal.end();
}

bool meets(const Board& board, Card card, const Deal& deal, Rules rules) {
  return card.is_count() ? meets_count_card(board.mix(), card, partner_is_dealt(card, deal))
                         : meets_placement_card(board, board.filled(), card, rules);
}

Score score(const Board& board, const Deal& deal, Rules rules) {
  int missed = 0;
  for (const Card card : deal) missed += meets(board, card, deal, rules) ? 0 : 1;
  return score_of(board.mix(), missed, rules);
}

}  // namespace playout::dimension
