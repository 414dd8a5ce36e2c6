// Any line from a bot gives a reply, whose move is a card and whose text is fit for a table.
#include <algorithm>

#include "experiments/plugins/reply.hpp"
#include "sim/sevens/notation.hpp"
#include "tests/fuzz/fuzz.hpp"

void playout::check_input(std::string_view bytes) {
  const Reply reply =
      parse_reply(bytes, [](const std::string& text) { return sevens::parse_card(text).index(); });
  require(reply.text.size() <= Reply::kLongestText);
  require(std::ranges::none_of(reply.text, [](unsigned char c) { return c < ' '; }));
  if (reply.move) {
    require(reply.kind == Reply::Kind::kMove);
    require(sevens::Rules().deck().contains(sevens::Card::at(*reply.move)));
  }
}
