// One deal to solve or to score, and what to tell a user who may have meant the other rule set.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/log.hpp"
#include "experiments/driver/driver.hpp"
#include "solvers/dimension/solve.hpp"
#include "solvers/dimension/words.hpp"

namespace playout {

struct DealQuestion {
  dimension::Rules rules;
  dimension::Deal deal;
  /// The board to score. Without one, the question asks for the best board.
  std::optional<dimension::Board> board;
  /// The deal as the user typed it.
  std::vector<dimension::TypedCard> typed_cards;

  dimension::Score published_score(const dimension::Board& stack) const {
    return score(stack, deal, dimension::Rules::kPublished);
  }

  dimension::Solution answer() const {
    return board ? dimension::Solution{*board, score(*board, deal, rules)} : solve(deal, rules);
  }
};

/// A warning if a card was typed in words that describe it under the other rule set.
std::optional<std::string> wording_warning(const DealQuestion& question);

/// Adds a note to the log if the published rules change the `classic` answer. With `lists_all`, it
/// checks every best board, because all of them were printed.
void mention_published_rules(DealQuestion question, const dimension::Solution& classic,
                             bool lists_all, const Driver& driver, const Log& log);

}  // namespace playout
