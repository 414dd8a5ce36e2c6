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
std::vector<std::string> card_words(std::string_view text) {
  std::vector<std::string> words;
  for (const std::string& word : split(replace_all(text, "\u00A0", " "), " \t\r\n,;[]'\"")) {
    if (word.empty()) continue;
    if (!words.empty() && read_card(words.back() + " " + word, {})) {
      words.back() += word;
    } else {
      words.push_back(word);
    }
  }
  return words;
}

bool is_pass(std::string_view text) {
  const std::string word = lower_case(trim(text));
  return word == "pass" || word == "p" || word == "-";
}

/// The cards from `first` to `last`. One of the two may be a value without its suit.
std::vector<Card> parse_run(const std::string& first, const std::string& last, Rules rules) {
  const std::string run = quote(first + "-" + last);
  const std::optional<Card> low = read_card(first, {});
  const std::optional<Card> high = read_card(last, {});
  const std::optional<int> from = low ? low->value() : read_value(upper_case(first));
  const std::optional<int> to = high ? high->value() : read_value(upper_case(last));
  if (!from || !to || (!low && !high))
    throw InputError(run + " is not a run of cards; write one as in 5H-9H");
  if (low && high && low->suit() != high->suit())
    throw InputError(run + " has two suits; a run stays in one, as in 5H-9H");
  const int top = *to == 1 && *from > 1 ? kHighAce : *to;
  if (*from > top) throw InputError(run + " goes downward; write the lower card first");

  std::vector<Card> cards;
  for (int value = *from; value <= top; ++value) {
    const int ace = rules.ace_high ? kHighAce : 1;
    cards.emplace_back((low ? low : high)->suit(), value == 1 || value == kHighAce ? ace : value);
  }
  return cards;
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

std::string to_string(Move move) { return move ? to_string(*move) : "pass"; }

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

Move parse_move(std::string_view text, Rules rules) {
  return is_pass(text) ? Move() : parse_card(text, rules);
}

CardSet parse_cards(std::string_view text, Rules rules) {
  std::string spaced(text);
  for (const std::string_view dash : {"-", "..", "–", "—"})
    spaced = replace_all(spaced, dash, " - ");
  const std::vector<std::string> words = card_words(spaced);

  CardSet cards;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const bool starts_run = i + 2 < words.size() && words[i + 1] == "-";
    for (const Card card : starts_run ? parse_run(words[i], words[i + 2], rules)
                                      : std::vector{parse_card(words[i], rules)}) {
      if (cards.contains(card)) throw InputError(to_string(card) + " is listed twice");
      cards |= card;
    }
    if (starts_run) i += 2;
  }
  return cards;
}

std::vector<Move> parse_moves(std::string_view text, Rules rules) {
  std::vector<Move> moves;
  for (const std::string& word : card_words(text)) {
    const Move move = read_card(word, rules);
    if (!move && !is_pass(word)) {
      throw InputError(fmt::format("move {}, {}, is neither a card, such as 7H or 10C, nor pass",
                                   moves.size() + 1, quote(word)));
    }
    moves.push_back(move);
  }
  return moves;
}

std::string to_string(std::span<const Move> moves) {
  std::vector<std::string> names;
  for (const Move move : moves) names.push_back(to_string(move));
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
