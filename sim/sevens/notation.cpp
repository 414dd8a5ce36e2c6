#include "sim/sevens/notation.hpp"

#include <array>
#include <optional>

#include "sim/input_error.hpp"
#include "sim/text.hpp"

namespace playout::sevens {
namespace {

constexpr std::array<std::string_view, kHighAce + 1> kValueNames = {
    "", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"};

constexpr std::array<std::array<std::string_view, 3>, kSuits> kSuitNames = {
    {{"C", "♣", "♧"}, {"D", "♦", "♢"}, {"H", "♥", "♡"}, {"S", "♠", "♤"}}};

std::optional<int> read_value(std::string_view text) {
  if (text == "T") return 10;
  for (int value = 1; value < kHighAce; ++value) {
    if (text == kValueNames[value] || text == std::to_string(value)) return value;
  }
  return std::nullopt;
}

std::optional<int> value_beside(std::string_view suit, std::string_view card) {
  if (card.starts_with(suit)) return read_value(trim(card.substr(suit.size())));
  if (card.ends_with(suit)) return read_value(trim(card.substr(0, card.size() - suit.size())));
  return std::nullopt;
}

/// Phones follow a suit's sign with a mark that picks its emoji or its plain look.
std::string without_selectors(std::string text) {
  for (const std::string_view selector : {"\uFE0E", "\uFE0F"}) {
    const std::size_t at = text.find(selector);
    if (at != std::string::npos) text.erase(at, selector.size());
  }
  return text;
}

}  // namespace

std::string to_string(Card card) {
  return std::string(kValueNames[card.value()])
      .append(kSuitNames[static_cast<int>(card.suit())][0]);
}

std::string to_string(CardSet cards) {
  std::vector<std::string> names;
  for (const Card card : cards) names.push_back(to_string(card));
  return join(names, " ");
}

Card parse_card(std::string_view text, Rules rules) {
  const std::string card = without_selectors(upper_case(trim(text)));
  for (int suit = 0; suit < kSuits; ++suit) {
    for (const std::string_view name : kSuitNames[suit]) {
      const std::optional<int> value = value_beside(name, card);
      if (value)
        return {static_cast<Suit>(suit), *value == 1 && rules.ace_high ? kHighAce : *value};
    }
  }
  throw InputError(quote(text) + " is not a card; write a value and a suit, as in 7H, 10C or AS");
}

}  // namespace playout::sevens
