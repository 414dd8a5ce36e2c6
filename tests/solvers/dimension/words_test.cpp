#include "solvers/dimension/words.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "solvers/dimension/notation.hpp"
#include "solvers/dimension/score.hpp"
#include "tests/catch.hpp"

namespace playout::dimension {
namespace {

std::string letters_of(std::string_view text) {
  return to_string(parse_deal(text, CardsAllowed::kAny));
}

TEST_CASE("all 60 cards go to words and back, under both rules") {
  for (const Rules rules : {Rules::kClassic, Rules::kPublished}) {
    for (const Card card : kDeck) {
      const std::string words = in_words(card, rules);
      CAPTURE(words);
      CHECK(letters_of(words) == to_string(card));
      CHECK(letters_of(upper_case(words)) == to_string(card));
      CHECK(read_card(words, CardsAllowed::kDeckOnly).rules ==
            (card.kind == Kind::kBelow ? std::optional(rules) : std::nullopt));
    }
    const Deal deck = kWholeDeck.deal();
    const auto as_dealt = [&](Card card) {
      return in_words(card, rules, partner_is_dealt(card, deck));
    };
    CHECK(letters_of(join(list_of(deck, as_dealt), ", ")) == to_string(deck));
  }
}

TEST_CASE("cards that the deck lacks go to words and back") {
  for (const Colour first : kColours) {
    for (const Colour second : kColours) {
      if (first == second) continue;
      Deal cards{{Kind::kGreaterThan, first, second}};
      for (std::uint8_t total = 0; total <= kLargestTotal; ++total) {
        cards.push_back({Kind::kSumCount, first, second, total});
      }
      for (const Card card : cards) {
        CHECK((parse_card(in_words(card, Rules::kClassic), CardsAllowed::kAny) == card));
      }
    }
  }
}

TEST_CASE("cards can be typed as people describe them") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"exactly 2 white", "WW"},
      {"One black sphere.", "K"},
      {"there must be exactly two orange balls", "OO"},
      {"3 greens, blue = 1", "G,B,GG"},
      {"exactly three white, since W is dealt too", "WW,W"},
      {"the sum of orange and white must be 4", "WO"},
      {"black+white=5", "KW=5"},
      {"4 blue and green in total", "BG"},
      {"more orange than black; less green than white", "O>K,W>G"},
      {"blue < black", "K>B"},
      {"green touches green", "G|G"},
      {"white spheres must touch each other", "W|W"},
      {"black and blue must touch one another", "K|B"},
      {"every black touches blue and every blue touches black", "K|B"},
      {"W touches G", "W|G"},
      {"blue can’t touch orange", "BxO"},
      {"green and white may not touch", "WxG"},
      {"blues must not touch each other", "BxB"},
      {"green×green", "GxG"},
      {"nothing on top of blue", "B/*"},
      {"blue must not be under any other sphere", "B/*"},
      {"black cannot be above any other ball", "*/K"},
      {"orange may only be on the bottom level", "*/O"},
      {"white must be covered", "*/W"},
      {"K W, green  touches\u00A0white; BxB G|G", "K,W,W|G,BxB,G|G"}};
  for (const auto& [words, letters] : cases) {
    CAPTURE(words);
    CHECK(letters_of(words) == letters);
  }
  CHECK(parse_card_set("not adjacent, exactly three white").size() == 17);
}

TEST_CASE("words that mean something else are never read as a card") {
  for (const char* const words : {"white",
                                  "no white",
                                  "not 2 white",
                                  "at least 2 white",
                                  "white in layer 2",
                                  "white at level 1",
                                  "at most 2 white",
                                  "4 white",
                                  "-1 white",
                                  "1.5 white",
                                  "more than 2 white",
                                  "white >= green",
                                  "white != 2",
                                  "white = green",
                                  "not more white than green",
                                  "white and black",
                                  "2 white and 1 black",
                                  "green may touch white",
                                  "green touches white or blue",
                                  "green touches another sphere",
                                  "not every green touches white",
                                  "white on top of blue",
                                  "white on top of another sphere",
                                  "white above the bottom",
                                  "white not on the bottom",
                                  "green touches green exactly 2 white",
                                  "if both are used",
                                  "exactly three white, since KK is dealt too",
                                  "more white than white"}) {
    CAPTURE(words);
    CHECK_THROWS_AS(letters_of(words), InputError);
  }
}

TEST_CASE("an error about words names the word, and an error about a colour says that K is black") {
  CHECK_THROWS_WITH(parse_deal("gren touches white"), mentions("mean \"green touches white\"?"));
  CHECK_THROWS_WITH(parse_deal("exactly 2 red"), mentions("no card has the word \"red\""));
  CHECK_THROWS_WITH(parse_deal("green"), mentions("inside quotes"));
  CHECK_THROWS_WITH(parse_deal("2 white 1 black"), mentions("commas between"));
  for (const char* const deal : {"R", "R|G", "BW", "B>G", "RW=5", "B,B", "exactly 2 red"}) {
    CHECK_THROWS_WITH(parse_deal(deal), mentions("K is black"));
  }
  for (const char* const board : {"KRW", "black red", "BBBB"}) {
    CHECK_THROWS_WITH(parse_board(board), mentions("K is black"));
  }
}

TEST_CASE("a board can be typed in words") {
  const auto letters = [](std::string_view text) {
    return to_string(parse_board(text, Rules::kPublished));
  };
  CHECK(letters("orange black blue green green white blue black blue orange black") ==
        "OKBGGWBKBOK");
  CHECK(letters("Centre: orange; ring: KBGGWB; middle: (black), (blue), O; top: Black") ==
        "OKBGGWBKBOK");
  CHECK(letters("ring white empty . blue") == ".W..B......");
  CHECK(letters("bottom black black black middle green") == "KKK....G...");
  CHECK(letters("KKKWWWB middle blue opposite green") == "KKKWWWBB...G");
  CHECK_THROWS_WITH(letters("KKKWWWBB middle blue"), mentions("\"middle\" comes too late"));
  CHECK_THROWS_WITH(letters("black,,white"), mentions("for an empty place"));
  CHECK_THROWS_WITH(letters("black top white"), mentions("no support"));
}

}  // namespace
}  // namespace playout::dimension
