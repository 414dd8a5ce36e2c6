#include "sim/sevens/notation.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/text.hpp"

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

std::optional<Card> read_card(std::string_view text, Rules rules) {
  const std::string card = without_selectors(upper_case(trim(text)));
  for (int suit = 0; suit < kSuits; ++suit) {
    for (const std::string_view name : kSuitNames[suit]) {
      const std::optional<int> value = value_beside(name, card);
      if (!value) continue;
      return Card(static_cast<Suit>(suit), *value == 1 && rules.ace_high ? kHighAce : *value);
    }
  }
  return std::nullopt;
}

/// A value and a suit with a space between them stay one word.
std::vector<std::string> card_words(std::string text) {
  constexpr std::string_view kNoBreakSpace = "\u00A0";
  for (std::size_t at = 0; (at = text.find(kNoBreakSpace, at)) != std::string::npos;) {
    text.replace(at, kNoBreakSpace.size(), " ");
  }
  std::vector<std::string> words;
  for (const std::string& word : split(text, " \t\r\n,;[]'\"")) {
    if (word.empty()) continue;
    if (!words.empty() && read_card(words.back() + " " + word, {})) {
      words.back() += word;
    } else {
      words.push_back(word);
    }
  }
  return words;
}

void check_whole_deck(const std::vector<CardSet>& deal, Rules rules) {
  CardSet dealt;
  for (std::size_t hand = 0; hand < deal.size(); ++hand) {
    const CardSet again = deal[hand] & dealt;
    if (!again.empty()) {
      throw InputError(
          fmt::format("hand {} has {}, which an earlier hand has too", hand + 1, to_string(again)));
    }
    dealt |= deal[hand];
  }
  if (dealt != rules.deck()) {
    throw InputError("the whole deck must be dealt, but no hand has " +
                     to_string(rules.deck() - dealt));
  }
  const auto [shortest, longest] = std::ranges::minmax_element(deal, {}, &CardSet::size);
  if (longest->size() > shortest->size() + 1) {
    throw InputError(fmt::format("hand {} has {} cards and hand {} has {}; hands may differ by one",
                                 longest - deal.begin() + 1, longest->size(),
                                 shortest - deal.begin() + 1, shortest->size()));
  }
}

}  // namespace

std::string to_string(Card card) {
  return std::string(kValueNames[card.value()])
      .append(kSuitNames[static_cast<int>(card.suit())][0]);
}

std::string to_string(CardSet cards) {
  // The table `moves` has millions of these, so no string is made for a single card.
  std::array<char, std::size_t{4} * kCards> text;
  char* end = text.data();
  for (const Card card : cards) {
    const std::string_view value = kValueNames[card.value()];
    *end++ = ' ';
    *end = value.front();
    end += value.size() - 1;
    *end++ = value.back();
    *end++ = kSuitNames[static_cast<int>(card.suit())][0].front();
  }
  return cards.empty() ? "" : std::string(text.data() + 1, end);
}

Card parse_card(std::string_view text, Rules rules) {
  if (const std::optional<Card> card = read_card(text, rules)) return *card;
  throw InputError(quote(text) + " is not a card; write a value and a suit, as in 7H, 10C or AS");
}

CardSet parse_cards(std::string_view text, Rules rules) {
  CardSet cards;
  for (const std::string& word : card_words(std::string(text))) {
    const Card card = parse_card(word, rules);
    if (cards.contains(card)) throw InputError(to_string(card) + " is listed twice");
    cards |= card;
  }
  return cards;
}

std::vector<Move> parse_moves(std::string_view text, Rules rules) {
  std::vector<Move> moves;
  for (const std::string& word : card_words(std::string(text))) {
    const std::string lower = lower_case(word);
    const Move move = read_card(word, rules);
    if (!move && lower != "pass" && lower != "p" && lower != "-") {
      throw InputError(fmt::format("move {}, {}, is neither a card, such as 7H or 10C, nor pass",
                                   moves.size() + 1, quote(word)));
    }
    moves.push_back(move);
  }
  return moves;
}

std::string to_string(std::span<const Move> moves) {
  std::vector<std::string> names;
  for (const Move move : moves) names.push_back(move ? to_string(*move) : "pass");
  return join(names, " ");
}

std::vector<CardSet> parse_deal(std::string_view text, Rules rules) {
  const std::vector<std::string> hands = split(text, "/");
  if (hands.size() < kFewestPlayers || hands.size() > kMostPlayers) {
    throw InputError(fmt::format("a deal is {} to {} hands between slashes, and this is {}",
                                 kFewestPlayers, kMostPlayers, hands.size()));
  }
  std::vector<CardSet> deal;
  for (const std::string& hand : hands) {
    try {
      deal.push_back(parse_cards(hand, rules));
    } catch (const InputError& error) {
      throw InputError(fmt::format("hand {}: {}", deal.size() + 1, error.what()));
    }
  }
  check_whole_deck(deal, rules);
  return deal;
}

std::string to_string(Objective objective) {
  return std::array{"wins", "cards", "pips"}.at(static_cast<std::size_t>(objective));
}

std::string to_string(std::span<const CardSet> deal) {
  std::vector<std::string> hands;
  for (const CardSet hand : deal) hands.push_back(to_string(hand));
  return join(hands, "/");
}

}  // namespace playout::sevens
