// Sevens cards, Dimension cards and Dimension deals that are accepted read back as they are
// written.
#include "sim/sevens/notation.hpp"
#include "solvers/dimension/notation.hpp"
#include "tests/fuzz/fuzz.hpp"

void playout::check_input(std::string_view bytes) {
  if (const auto card = unless_refused([&] { return sevens::parse_card(bytes); })) {
    require(sevens::parse_card(to_string(*card)) == *card);
  }
  for (const auto allowed : {dimension::CardsAllowed::kDeckOnly, dimension::CardsAllowed::kAny}) {
    if (const auto card = unless_refused([&] { return parse_card(bytes, allowed); })) {
      require(parse_card(to_string(*card), allowed) == *card);
      require(parse_card(plain_spelling(*card), allowed) == *card);
    }
    if (const auto deal = unless_refused([&] { return parse_deal(bytes, allowed); })) {
      require(parse_deal(dimension::to_string(*deal), allowed) == *deal);
    }
  }
  unless_refused([&] { return dimension::parse_card_set(bytes); });
}
