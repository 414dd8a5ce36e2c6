#include "solvers/dimension/notation.hpp"

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/text.hpp"

namespace playout::dimension {
namespace {

constexpr std::string_view kLetters = "KWBGO";
constexpr std::array<std::string_view, 5> kColourNames{"black", "white", "blue", "green", "orange"};
constexpr std::array<std::string_view, 2 * kSpheresPerColour + 1> kTotalNames{
    "zero", "one", "two", "three", "four", "five", "six"};

/// In the spellings, 1 and 2 stand for the letters of the card's colours.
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

std::optional<Colour> colour_of(char upper_case_letter) {
  const std::size_t index = kLetters.find(upper_case_letter);
  return index == std::string_view::npos ? std::nullopt : std::optional(kColours[index]);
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

/// `KW=5`.
std::optional<Card> match_sum_with_total(std::string_view word) {
  if (word.size() != 4 || word[2] != '=') return std::nullopt;
  std::optional<Card> card = match(word.substr(0, 2), Kind::kSumCount, "12");
  const int total = word[3] - '0';
  if (!card || card->first == card->second || total < 0 || total >= std::ssize(kTotalNames)) {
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

/// With `x` for the multiplication sign, and a plain space for every other sort.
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

std::optional<CardSet> named_group(std::string_view word) {
  const std::string typed = without('_', without('-', lower_case(word)));
  if (typed == "all") return kWholeDeck;
  for (std::size_t kind = 0; kind < kKindTexts.size(); ++kind) {
    if (typed == without('-', std::string(kKindTexts[kind].name))) {
      return cards_of(static_cast<Kind>(kind));
    }
  }
  return std::nullopt;
}

bool is_meant_as_card(std::string_view word) {
  return match_any_kind(word) || (word.size() <= 3 && (word[0] == '*' || colour_of(word[0])));
}

void check_stacking(const Board& board, const std::string& shown) {
  const Places filled = board.filled();
  for (int place = 0; place < kPlaceCount; ++place) {
    if (!has_place(filled, place) || lies_within(kSupports[place], filled)) continue;
    throw InputError(fmt::format(
        "board {}: the {} sphere at place {} has no support at place {} (places count from 0)",
        shown, name(*board.at(place)), place,
        std::countr_zero(static_cast<Places>(kSupports[place] & ~filled))));
  }
  if (has_place(filled, kOppositePlace) && (filled & kRivalsOfOpposite) != 0) {
    throw InputError(
        fmt::format("board {}: place 11 can be filled only while places 8 and 9 are empty", shown));
  }
}

}  // namespace

std::vector<std::string> split_cards(std::string_view text) {
  const auto joins = [](char c) { return std::string_view("|xX>/=").find(c) != std::string::npos; };
  std::vector<std::string> words;
  for (const std::string& item : split(in_ascii(text), ",;")) {
    const std::size_t earlier_words = words.size();
    for (const std::string& piece : split(item, " ")) {
      if (piece.empty()) continue;
      if (words.size() > earlier_words && (joins(words.back().back()) || joins(piece.front()))) {
        words.back() += piece;
      } else {
        words.push_back(piece);
      }
    }
  }
  return words;
}

Card parse_card(std::string_view text, CardsAllowed allowed) {
  const std::optional<Card> card = match_any_kind(upper_case(without(' ', in_ascii(text))));
  if (!card && text.find('=') != std::string_view::npos) {
    throw InputError(quote(trim(text)) +
                     " is not a card; a sum has two colours and a total from 0 to 6, as in KW=5");
  }
  if (!card) {
    throw InputError(fmt::format(
        "{} is not a card; cards look like W WW KW W>G B|W BxW */W W/*, in the colours K W B G O",
        quote(trim(text))));
  }
  if (const auto index = deck_index(*card)) return kDeck[*index];
  if (allowed == CardsAllowed::kAny && card_beyond_deck(text)) return *card;

  std::string others = to_string(cards_of(card->kind).deal());
  std::ranges::replace(others, ',', ' ');
  throw InputError(fmt::format("{} is not in the deck; the {} cards are {}", quote(trim(text)),
                               name(card->kind), others));
}

std::optional<Card> card_beyond_deck(std::string_view text) {
  const std::optional<Card> card = match_any_kind(upper_case(without(' ', in_ascii(text))));
  return card && !deck_index(*card) && card->first != card->second ? card : std::nullopt;
}

Deal parse_deal(std::string_view text, CardsAllowed allowed) {
  Deal deal;
  for (const std::string& word : split_cards(text)) {
    const Card card = parse_card(word, allowed);
    if (std::ranges::find(deal, card) != deal.end()) {
      throw InputError(fmt::format("{} repeats the card {}; the deck has one of each", quote(word),
                                   to_string(card)));
    }
    deal.push_back(card);
  }
  return deal;
}

CardSet parse_card_set(std::string_view text) {
  CardSet cards;
  for (const std::string& word : split_cards(text)) {
    if (const auto group = named_group(word)) {
      cards |= *group;
    } else if (is_meant_as_card(upper_case(word))) {
      cards |= CardSet::only(*deck_index(parse_card(word)));
    } else {
      std::vector<std::string> groups{"all"};
      for (const KindText& kind : kKindTexts) groups.emplace_back(kind.name);
      throw InputError(fmt::format("{} is neither a card nor a kind of card; {}", quote(word),
                                   suggest(word, groups)));
    }
  }
  return cards;
}

Board parse_board(std::string_view text, Rules rules) {
  const std::string shown = quote(trim(text));
  const std::string letters = upper_case(without(' ', in_ascii(text)));
  if (const auto place = letters.find_first_not_of(".KWBGO"); place != std::string::npos) {
    throw InputError(fmt::format(
        "board {}: place {} is not one of K W B G O, or . for empty (places count from 0)", shown,
        place));
  }
  const int place_count = rules == Rules::kClassic ? kMostSpheres : kPlaceCount;
  if (std::ssize(letters) > place_count) {
    throw InputError(fmt::format(
        "board {} is too long: it has {} places, and the tray has {}{}", shown, letters.size(),
        place_count, letters.size() == kPlaceCount ? " (12 under the published rules)" : ""));
  }
  Board board;
  for (int place = 0; place < std::ssize(letters); ++place) {
    const std::optional<Colour> colour = colour_of(letters[place]);
    if (!colour) continue;
    if (size_of(board[*colour]) == kSpheresPerColour) {
      throw InputError(fmt::format(
          "board {}: place {} holds a fourth {} ({}) sphere; there are three of each colour", shown,
          place, name(*colour), letter(*colour)));
    }
    board[*colour] |= places(place);
  }
  check_stacking(board, shown);
  return board;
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

std::string to_string(const Board& board) {
  std::string text(board.at(kOppositePlace) ? kPlaceCount : kMostSpheres, '.');
  for (int place = 0; place < std::ssize(text); ++place) {
    if (const auto colour = board.at(place)) text[place] = letter(*colour);
  }
  return text;
}

std::string in_words(Card card, Rules rules, bool partner_is_dealt) {
  const std::string_view first = name(card.first);
  const std::string_view second = name(card.second);
  if (partner_is_dealt) {
    return fmt::format("exactly three {}, since {} is dealt too", first, to_string(*partner(card)));
  }
  switch (card.kind) {
    case Kind::kCount1:
      return fmt::format("exactly one {}", first);
    case Kind::kCount2:
      return fmt::format("exactly two {}", first);
    case Kind::kSumCount:
      return fmt::format("{} and {} total exactly {}", first, second, kTotalNames[card.total]);
    case Kind::kGreaterThan:
      return fmt::format("more {} than {}", first, second);
    case Kind::kAdjacent:
      if (first == second) return fmt::format("every {0} touches another {0}", first);
      return fmt::format("every {0} touches {1} and every {1} touches {0}, if both are used", first,
                         second);
    case Kind::kNotAdjacent:
      return fmt::format("no {} touches {}{}", first, first == second ? "another " : "", second);
    case Kind::kBelow:
      if (rules == Rules::kPublished) return fmt::format("{} sits only on the bottom level", first);
      return fmt::format("every {} has a sphere resting on it", first);
    default:
      return fmt::format("no {} has a sphere resting on it", first);
  }
}

}  // namespace playout::dimension
