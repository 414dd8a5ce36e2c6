// A Dimension board that is accepted can be scored, and reads back as it is written.
#include "solvers/dimension/notation.hpp"
#include "solvers/dimension/score.hpp"
#include "tests/fuzz/fuzz.hpp"

void playout::check_input(std::string_view bytes) {
  using dimension::Rules;
  static const dimension::Deal every_card = dimension::kWholeDeck.deal();
  for (const Rules rules : {Rules::kClassic, Rules::kPublished}) {
    const auto board = unless_refused([&] { return parse_board(bytes, rules); });
    if (!board) continue;
    require(parse_board(to_string(*board), rules) == *board);
    require(score(*board, {}, rules).points <= dimension::kMostSpheres);
    require(!score(*board, every_card, rules).flag);
  }
}
