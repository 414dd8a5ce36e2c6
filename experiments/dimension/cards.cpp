// dimension.cards: the deck, in deck order.
#include "experiments/dimension/options.hpp"
#include "experiments/dimension/studies.hpp"
#include "solvers/dimension/notation.hpp"

namespace playout {
namespace {

Job prepare_cards(const Settings& settings, Environment& /*environment*/) {
  const auto run = [rules = dimension_rules(settings)](Driver& /*driver*/, Results& results) {
    Table& table =
        results.table("deck", {"card", "unquoted", "kind", "met_when"}, dimension::kDeckSize);
    for (const dimension::Card card : dimension::kDeck) {
      table.add({to_string(card), plain_spelling(card), name(card.kind), in_words(card, rules)});
    }
    results.finding("K is black. You can type a card as in the column card, unquoted or met_when.");
    results.finding("When W and WW are dealt together, both are met only by exactly three white.");
  };
  return {"60 cards", run};
}

}  // namespace

StudyKind dimension_cards() {
  return {.name = "dimension.cards",
          .summary = "List the 60 cards, with how to type them and what they ask",
          .example = "playout dimension cards --rules published",
          .options = {dimension_rules_option()},
          .tables = {"deck"},
          .prepare = prepare_cards};
}

}  // namespace playout
