#include "experiments/dimension/question.hpp"

#include <fmt/core.h>

#include "experiments/dimension/explanation.hpp"
#include "solvers/dimension/count.hpp"
#include "solvers/dimension/notation.hpp"

namespace playout {

std::optional<std::string> wording_warning(const DealQuestion& question) {
  for (const dimension::TypedCard& typed : question.typed_cards) {
    if (!typed.rules || typed.rules == question.rules) continue;
    return fmt::format(R"(under the {} rules, the card {} means "{}"; for "{}", use --rules {})",
                       name(question.rules), to_string(typed.card),
                       in_words(typed.card, question.rules), in_words(typed.card, *typed.rules),
                       name(*typed.rules));
  }
  return std::nullopt;
}

void mention_published_rules(DealQuestion question, const dimension::Solution& classic,
                             bool lists_all, const Driver& driver, const Log& log) {
  dimension::Solution printed{classic.board, question.published_score(classic.board)};
  if (lists_all) {
    for_each_best_board(question.deal, classic.score, question.rules, [&](const auto& board) {
      driver.cancellation().throw_if_requested();
      const dimension::Score score = question.published_score(board);
      if (score < printed.score) printed = {board, score};
    });
  }
  question.rules = dimension::Rules::kPublished;
  const dimension::Solution published = question.answer();
  if (published.score == classic.score && printed.score >= classic.score) return;
  std::string outcome = score_line(published.score);
  if (!question.board && printed.score != published.score) {
    outcome = fmt::format("{} only {}, and their best stack is {} {}", to_string(printed.board),
                          score_line(printed.score), to_string(published.board), outcome);
  }
  log.note(fmt::format(
      "these are the classic rules; the rules of the boxed game give {} (--rules published)",
      outcome));
}

}  // namespace playout
