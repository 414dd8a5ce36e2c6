// A science hand that is accepted can be scored, and its symbols read back as they are written.
#include "solvers/science/hand.hpp"

#include "solvers/science/score.hpp"
#include "tests/fuzz/fuzz.hpp"

void playout::check_input(std::string_view bytes) {
  const auto hand = unless_refused([&] { return science::parse_hand(bytes); });
  if (!hand) return;
  check_limits(*hand);
  require(science::parse_symbols(to_string(hand->symbols)) == hand->symbols);
  require(best_score(*hand) >= points(hand->symbols) + hand->jokers);
}
