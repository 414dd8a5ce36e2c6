// Cards, deals and boards as people write them. Every parser throws `InputError` on bad text.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/input_error.hpp"
#include "solvers/dimension/board.hpp"
#include "solvers/dimension/words.hpp"

namespace playout::dimension {

inline constexpr std::string_view kColourKey = "K is black, W white, B blue, G green and O orange";

/// `kAny` also allows the sum and greater-than cards that the deck lacks, such as `W>K` and `KW=5`.
enum class CardsAllowed : std::uint8_t { kDeckOnly, kAny };

/// The error for a card that `kAny` would allow, so that a caller can name its option for that.
class CardBeyondDeck : public InputError {
 public:
  using InputError::InputError;
};

/// Cuts a list at commas and semicolons. Spaces also separate cards that are written in letters,
/// except for a space beside `|`, `x`, `>`, `/` or `=`.
std::vector<std::string> split_cards(std::string_view text);

/// Reads letters (`W>G` or `W-more-G`) or words, in any letter case. A card of the deck is returned
/// with its colours in the deck's order.
TypedCard read_card(std::string_view text, CardsAllowed allowed);
Card parse_card(std::string_view text, CardsAllowed allowed = CardsAllowed::kDeckOnly);

/// The card, if the text is a card that only `kAny` allows.
std::optional<Card> card_beyond_deck(std::string_view text);

/// Adds the cards of a list to `cards`, and refuses a card that is already there.
void read_cards(std::string_view text, CardsAllowed allowed, std::vector<TypedCard>& cards);

/// The cards, and then any partner that their words need but that was not typed.
Deal deal_of(const std::vector<TypedCard>& cards);

/// Reads a list of different cards, which may be empty.
Deal parse_deal(std::string_view text, CardsAllowed allowed = CardsAllowed::kDeckOnly);

/// Reads a list in which a kind's name, or `all`, stands for its cards. Repeats are allowed.
CardSet parse_card_set(std::string_view text);

/// Reads a letter or a colour's name for each place, with `.` or `empty` for an empty place. A word
/// such as `middle` skips to that part of the tray. Refuses a board that can't be built.
Board parse_board(std::string_view text, Rules rules = Rules::kClassic);

std::optional<Colour> colour_of(char upper_case_letter);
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

}  // namespace playout::dimension
