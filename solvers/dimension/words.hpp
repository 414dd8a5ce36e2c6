// Cards in English: the wording that playout prints, and the wordings that people may type.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "solvers/dimension/cards.hpp"
#include "solvers/dimension/tray.hpp"

namespace playout::dimension {

/// A card that someone typed, and anything more that their words said.
struct TypedCard {
  Card card;
  /// True for "exactly three white", which needs both W and WW in the deal.
  bool needs_partner = false;
  /// Set if the words describe the card under one rule set only.
  std::optional<Rules> rules;
};

/// What the card asks for, such as "more white than green".
std::string in_words(Card card, Rules rules, bool partner_is_dealt = false);

/// Reads every wording of `in_words`, and other usual ones. The card may be outside the deck.
std::optional<TypedCard> card_in_words(std::string_view text);

/// The first word of the text that no wording of any card has, if there is one.
std::optional<std::string> unknown_word_in(std::string_view text);

/// The text with one misspelt word corrected, if that makes it a card.
std::optional<std::string> corrected_wording(std::string_view text);

}  // namespace playout::dimension
