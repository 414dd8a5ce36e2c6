// Cards, deals and boards as people write them. Every parser throws `InputError` on bad text.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solvers/dimension/board.hpp"

namespace playout::dimension {

/// `kAny` admits the sum and greater-than cards that the deck lacks, and sums such as `KW=5`.
enum class CardsAllowed : std::uint8_t { kDeckOnly, kAny };

/// Cuts a list at commas, semicolons and spaces. A space beside `|`, `x`, `>` or `/` is inside a
/// card.
std::vector<std::string> split_cards(std::string_view text);

/// Any letter case; `×` for `x`; either spelling. The card comes back as the deck writes it.
Card parse_card(std::string_view text, CardsAllowed allowed = CardsAllowed::kDeckOnly);

/// The card, if the text is one that only `kAny` admits.
std::optional<Card> card_beyond_deck(std::string_view text);

/// Different cards, perhaps none, cut apart by `split_cards`.
Deal parse_deal(std::string_view text, CardsAllowed allowed = CardsAllowed::kDeckOnly);

/// Like a deal, but a kind's name or `all` stands for all its cards, and repeats are harmless.
CardSet parse_card_set(std::string_view text);

/// A letter or `.` for each place; spaces are ignored. Only a legal board passes.
Board parse_board(std::string_view text, Rules rules = Rules::kClassic);

char letter(Colour colour);
std::string_view name(Colour colour);
std::string_view name(Kind kind);
std::string_view name(Rules rules);

std::string to_string(Card card);
std::string to_string(const Deal& deal);
/// Eleven characters, or twelve if place 11 is filled.
std::string to_string(const Board& board);

/// A spelling that needs no quotes in a shell: `W-more-G` for `W>G`.
std::string plain_spelling(Card card);

/// What the card asks, as a clause: "more white than green".
std::string in_words(Card card, Rules rules, bool partner_is_dealt = false);

}  // namespace playout::dimension
