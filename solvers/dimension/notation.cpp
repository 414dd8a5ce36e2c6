#include "solvers/dimension/notation.hpp"

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/text.hpp"

namespace playout::dimension {
namespace {

constexpr std::string_view kLetters = "KWBGO";
constexpr std::array<std::string_view, 5> kColourNames{"black", "white", "blue", "green", "orange"};

/// In the spellings, 1 and 2 stand for the letters of the card's first and second colours.
struct KindText {
  std::string_view name;
  std::string_view spelling;
  std::string_view plain_spelling;
};
constexpr std::array<KindText, kKinds> kKindTexts{{
    {"count1", "1", "1"},
    {"count2", "11", "11"},
    {"sum-count", "12", "12"},
    {"greater-than", "1>2", "1-more-2"},
    {"adjacent", "1|2", "1-touch-2"},
    {"not-adjacent", "1x2", "1x2"},
    {"below", "*/1", "1-below"},
    {"above", "1/*", "1-above"},
}};

const KindText& text_of(Kind kind) { return kKindTexts[static_cast<int>(kind)]; }

std::string spell(std::string_view spelling, Card card) {
  std::string text(spelling);
  std::ranges::replace(text, '1', letter(card.first));
  std::ranges::replace(text, '2', letter(card.second));
  return card.total == kUsualTotal ? text : fmt::format("{}={}", text, card.total);
}

std::optional<Card> match(std::string_view word, Kind kind, std::string_view spelling) {
  if (word.size() != spelling.size()) return std::nullopt;
  const std::size_t first_at = spelling.find('1');
  const std::size_t second_at = spelling.find('2');
  const auto first = colour_of(word[first_at]);
  const auto second = second_at == std::string_view::npos ? first : colour_of(word[second_at]);
  if (!first || !second) return std::nullopt;
  const Card card{kind, *first, *second};
  return upper_case(spell(spelling, card)) == word ? std::optional(card) : std::nullopt;
}

/// Reads a card such as `KW=5`.
std::optional<Card> match_sum_with_total(std::string_view word) {
  if (word.size() != 4 || word[2] != '=') return std::nullopt;
  std::optional<Card> card = match(word.substr(0, 2), Kind::kSumCount, "12");
  const int total = word[3] - '0';
  if (!card || card->first == card->second || total < 0 || total > kLargestTotal) {
    return std::nullopt;
  }
  card->total = total;
  return card;
}

std::optional<Card> match_any_kind(std::string_view word) {
  for (std::size_t kind = 0; kind < kKindTexts.size(); ++kind) {
    for (const auto spelling : {kKindTexts[kind].spelling, kKindTexts[kind].plain_spelling}) {
      if (const auto card = match(word, static_cast<Kind>(kind), spelling)) return card;
    }
  }
  return match_sum_with_total(word);
}

/// Replaces the multiplication sign with `x`, and all white space with plain spaces.
std::string in_ascii(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const bool is_cross = text.starts_with("×");
    if (is_cross || text.starts_with("\u00A0")) {
      plain += is_cross ? 'x' : ' ';
      text.remove_prefix(2);
    } else {
      plain += text[0] >= '\t' && text[0] <= '\r' ? ' ' : text[0];
      text.remove_prefix(1);
    }
  }
  return plain;
}

std::string without(char unwanted, std::string text) {
  std::erase(text, unwanted);
  return text;
}

/// The cards of a kind, or the whole deck for `all`.
std::optional<CardSet> named_group(std::string_view word) {
  const std::string typed = without(' ', without('_', without('-', lower_case(word))));
  if (typed == "all") return kWholeDeck;
  for (std::size_t kind = 0; kind < kKindTexts.size(); ++kind) {
    if (typed == without('-', std::string(kKindTexts[kind].name))) {
      return cards_of(static_cast<Kind>(kind));
    }
  }
  return std::nullopt;
}

std::string as_letters(std::string_view text) { return upper_case(without(' ', in_ascii(text))); }

std::optional<TypedCard> match_letters_or_words(std::string_view text) {
  const std::optional<Card> card = match_any_kind(as_letters(text));
  return card ? TypedCard{*card} : card_in_words(text);
}

/// Cuts at spaces, except those beside a sign: `W > G` is one card.
std::vector<std::string> split_at_spaces(std::string_view text) {
  const auto joins = [](char c) { return std::string_view("|xX>/=").find(c) != std::string::npos; };
  std::vector<std::string> pieces;
  for (const std::string& piece : words_of(in_ascii(text), " ")) {
    if (!pieces.empty() && (joins(pieces.back().back()) || joins(piece.front()))) {
      pieces.back() += piece;
    } else {
      pieces.push_back(piece);
    }
  }
  return pieces;
}

/// Whether the piece has three letters in a row, and is neither a card such as `BxW` nor a kind.
bool is_english_word(const std::string& piece) {
  const std::string word = upper_case(piece);
  const auto is_letter = [](char c) { return c >= 'A' && c <= 'Z'; };
  return !std::ranges::search_n(word, 3, true, {}, is_letter).empty() && !match_any_kind(word) &&
         !named_group(word);
}

bool is_meant_as_card(const std::string& text) {
  const std::string letters = as_letters(text);
  const bool is_like_letters =
      !letters.empty() && letters.size() <= 3 && (letters[0] == '*' || colour_of(letters[0]));
  return is_like_letters || text.find(' ') != std::string::npos || match_letters_or_words(text);
}

/// The advice that follows "is not a card".
std::string card_advice(std::string_view text) {
  const std::vector<std::string> pieces = split_at_spaces(text);
  const std::optional<std::string> unknown = unknown_word_in(text);
  if (std::ranges::any_of(pieces, is_english_word)) {
    if (const auto meant = corrected_wording(text)) return "did you mean " + quote(*meant) + "?";
    const bool is_one_word = trim(text).find(' ') == std::string_view::npos;
    if (is_one_word && !unknown) {
      return "a card in words goes inside quotes, as in 'green touches green' 'exactly 2 white'";
    }
    if (!is_one_word && unknown) {
      return fmt::format("no card has the word {} ({})", quote(*unknown), kColourKey);
    }
    if (!is_one_word) {
      return "`playout dimension cards` lists the cards, and several cards need commas between "
             "them";
    }
  }
  if (text.find('=') != std::string_view::npos) {
    return fmt::format("a sum has two colours and a total from 0 to 6, as in KW=5, where {}",
                       kColourKey);
  }
  return fmt::format(
      "cards look like W WW KW W>G B|W BxW */W W/* or 'green touches green', where {}", kColourKey);
}

}  // namespace

std::vector<std::string> split_cards(std::string_view text) {
  std::vector<std::string> cards;
  for (const std::string& item : words_of(text, ",;")) {
    const std::vector<std::string> pieces = split_at_spaces(item);
    if (pieces.empty()) continue;
    // Two of the wordings of `in_words` have a comma, which comes before these words.
    const bool continues_card =
        equal_ignoring_case(pieces[0], "if") || equal_ignoring_case(pieces[0], "since");
    if (continues_card && !cards.empty()) {
      cards.back() += ", " + item;
    } else if (item != pieces[0] && std::ranges::any_of(pieces, is_english_word)) {
      cards.push_back(item);
    } else {
      append_all(cards, pieces);
    }
  }
  return cards;
}

TypedCard read_card(std::string_view text, CardsAllowed allowed) {
  std::optional<TypedCard> typed = match_letters_or_words(text);
  if (!typed) throw InputError(quote(trim(text)) + " is not a card; " + card_advice(text));
  if (const auto index = deck_index(typed->card)) {
    typed->card = kDeck[*index];
    return *typed;
  }
  const bool could_be_added = typed->card.first != typed->card.second;
  if (could_be_added && allowed == CardsAllowed::kAny) return *typed;

  const Kind kind = typed->card.kind;
  const std::string message = fmt::format(
      "{} is not in the deck; the {} cards are {}{} (K is black, and B is blue)", quote(trim(text)),
      name(kind), replace_all(to_string(cards_of(kind).deal()), ",", " "),
      kind == Kind::kSumCount ? ", each with a total of 4" : "");
  if (could_be_added) throw CardBeyondDeck(message);
  throw InputError(message);
}

Card parse_card(std::string_view text, CardsAllowed allowed) {
  return read_card(text, allowed).card;
}

std::optional<Card> card_beyond_deck(std::string_view text) {
  const std::optional<TypedCard> typed = match_letters_or_words(text);
  if (!typed || deck_index(typed->card) || typed->card.first == typed->card.second) return {};
  return typed->card;
}

void read_cards(std::string_view text, CardsAllowed allowed, std::vector<TypedCard>& cards) {
  for (const std::string& item : split_cards(text)) {
    const TypedCard typed = read_card(item, allowed);
    if (contains(cards, typed.card, &TypedCard::card)) {
      const bool has_blue = typed.card.first == kBlue || typed.card.second == kBlue;
      throw InputError(fmt::format("{} repeats the card {}; the deck has one of each{}",
                                   quote(item), to_string(typed.card),
                                   has_blue ? " (K is black, and B is blue)" : ""));
    }
    cards.push_back(typed);
  }
}

Deal deal_of(const std::vector<TypedCard>& cards) {
  Deal deal = list_of(cards, &TypedCard::card);
  for (const TypedCard& typed : cards) {
    if (typed.needs_partner && !contains(deal, *partner(typed.card))) {
      deal.push_back(*partner(typed.card));
    }
  }
  return deal;
}

Deal parse_deal(std::string_view text, CardsAllowed allowed) {
  std::vector<TypedCard> cards;
  read_cards(text, allowed, cards);
  return deal_of(cards);
}

CardSet parse_card_set(std::string_view text) {
  CardSet cards;
  for (const std::string& word : split_cards(text)) {
    if (const auto group = named_group(word)) {
      cards |= *group;
    } else if (is_meant_as_card(word)) {
      for (const Card card : parse_deal(word)) cards |= CardSet::only(*deck_index(card));
    } else {
      std::vector<std::string> groups{"all"};
      for (const KindText& kind : kKindTexts) groups.emplace_back(kind.name);
      throw InputError(fmt::format("{} is neither a card nor a kind of card; {}", quote(word),
                                   suggest(word, groups)));
    }
  }
  return cards;
}

std::optional<Colour> colour_of(char upper_case_letter) {
  const std::size_t index = kLetters.find(upper_case_letter);
  return index == std::string_view::npos ? std::nullopt : std::optional(kColours[index]);
}

char letter(Colour colour) { return kLetters[colour]; }
std::string_view name(Colour colour) { return kColourNames[colour]; }
std::string_view name(Kind kind) { return text_of(kind).name; }
std::string_view name(Rules rules) { return rules == Rules::kClassic ? "classic" : "published"; }

std::string to_string(Card card) { return spell(text_of(card.kind).spelling, card); }
std::string plain_spelling(Card card) { return spell(text_of(card.kind).plain_spelling, card); }

std::string to_string(const Deal& deal) {
  std::string text;
  for (const Card card : deal) {
    if (!text.empty()) text += ',';
    text += to_string(card);
  }
  return text;
}

}  // namespace playout::dimension
