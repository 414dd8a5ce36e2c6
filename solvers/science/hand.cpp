#include "solvers/science/hand.hpp"

#include <charconv>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/text.hpp"

namespace playout::science {
namespace {

enum class Card { kTablet, kGear, kCompass, kJoker, kMask, kMajority };

struct Spelling {
  std::string_view singular;
  std::string_view plural;
  Card card;
};

// The usual names come first, in the order of Card.
constexpr std::array kSpellings = std::to_array<Spelling>({
    {"tablet", "tablets", Card::kTablet},
    {"gear", "gears", Card::kGear},
    {"compass", "compasses", Card::kCompass},
    {"joker", "jokers", Card::kJoker},
    {"mask", "masks", Card::kMask},
    {"majority", "majorities", Card::kMajority},
    {"cog", "cogs", Card::kGear},
    {"wheel", "wheels", Card::kGear},
    {"wild", "wilds", Card::kJoker},
    {"wildcard", "wildcards", Card::kJoker},
    {"guild", "guilds", Card::kJoker},
    {"wonder", "wonders", Card::kJoker},
});
constexpr std::string_view kInitials = "tgcj";

void check_count(int count, int most, std::string_view what) {
  if (count < 0 || count > most) {
    throw InputError(fmt::format("{} must be from 0 to {}, not {}", what, most, count));
  }
}

void add(Hand& hand, Card card, int count) {
  switch (card) {
    case Card::kJoker:
      hand.jokers += count;
      break;
    case Card::kMask:
      hand.masks += count;
      break;
    case Card::kMajority:
      hand.majority += count;
      break;
    default:
      hand.symbols = hand.symbols.with(static_cast<Symbol>(card), count);
  }
  check_limits(hand);
}

/// A card's name, or else a count.
struct Token {
  std::optional<Card> card;
  int count = 0;
  bool is_suffix =
      false;  ///< A count that is tied to the name before it: `T2`, `gear x2`, `gear: 2`.
};
using Phrase = std::vector<Token>;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || static_cast<unsigned char>(c) >= 0x80; }

/// Returns `text` in lower case, with ASCII spaces and signs, and each card's name as one word.
std::string normalised(std::string_view text) {
  constexpr auto kPlainForms = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"\u00A0", " "},
      {"\u00D7", "*"},
      {"\u2019", "'"},
      {"scientists guild", "guild"},
      {"scientists' guild", "guild"},
      {"scientist's guild", "guild"},
      {"scientist guild", "guild"},
      {"science guild", "guild"},
      {"wonder stage", "wonder"},
  });
  std::string plain = lower_case(text);
  for (const auto& [form, plain_form] : kPlainForms) plain = replace_all(plain, form, plain_form);
  return plain;
}

std::optional<Card> card_named(std::string_view word) {
  for (const Spelling& spelling : kSpellings) {
    if (word == spelling.singular || word == spelling.plural) return spelling.card;
  }
  return std::nullopt;
}

[[noreturn]] void refuse_word(std::string_view word) {
  constexpr auto kAdvice = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"babylon", R"(for its science stage, write "joker" or add --jokers 1)"},
      {"aristotle", "for this leader, add --set-bonus 10"},
      {"aganice", "for this leader, add --swaps 1"},
  });
  for (const auto& [name, advice] : kAdvice) {
    if (word == name)
      throw InputError(fmt::format("{} is not a science card; {}", quote(word), advice));
  }
  throw InputError(
      fmt::format("{} is not a science card; {}", quote(word),
                  suggest(word, {"tablet", "gear", "compass", "joker", "mask", "majority"})));
}

void read_word(std::string_view word, Phrase& phrase) {
  if (const auto card = card_named(word)) {
    phrase.push_back({.card = card});
  } else if (word.find_first_not_of(kInitials) == std::string_view::npos) {
    for (const char c : word) phrase.push_back({.card = static_cast<Card>(kInitials.find(c))});
  } else {
    refuse_word(word);
  }
}

int read_count(std::string_view digits) {
  int count = 0;
  const auto [stop, error] = std::from_chars(digits.data(), digits.data() + digits.size(), count);
  if (error != std::errc() || stop != digits.data() + digits.size() || count < 0 ||
      count > kMostCards) {
    throw InputError(
        fmt::format("{} is not a whole number from 0 to {}", quote(digits), kMostCards));
  }
  return count;
}

template <typename Predicate>
std::string_view take_while(std::string_view& text, Predicate belongs) {
  const auto end = std::find_if_not(text.begin() + 1, text.end(), belongs);
  const std::string_view taken(text.begin(), end);
  text.remove_prefix(taken.size());
  return taken;
}

/// Splits lower-case `text` into phrases at commas and similar signs, and each phrase into tokens.
std::vector<Phrase> read_phrases(std::string_view text) {
  constexpr std::string_view kBreaks = ",;+&/|\n";
  std::vector<Phrase> phrases(1);
  bool expects_suffix = false;
  while (!(text = trim(text)).empty()) {
    const char c = text.front();
    if (is_digit(c) || (c == '-' && text.size() > 1 && is_digit(text[1]))) {
      const auto digits = take_while(text, [](char d) { return is_digit(d) || d == '.'; });
      phrases.back().push_back({.count = read_count(digits), .is_suffix = expects_suffix});
      expects_suffix = false;
    } else if (is_letter(c)) {
      const std::string_view word = take_while(text, is_letter);
      if (word == "and") {
        phrases.emplace_back();
      } else if (word != "x") {
        read_word(word, phrases.back());
      }
      expects_suffix = word == "x" || (!text.empty() && is_digit(text.front()));
    } else if (c == ':' || c == '=' || c == '*') {
      text.remove_prefix(1);
      expects_suffix = true;
    } else if (kBreaks.find(c) != std::string_view::npos || text == ".") {
      text.remove_prefix(1);
      phrases.emplace_back();
    } else {
      refuse_word(text.substr(0, text.find_first_of(" ,")));
    }
  }
  return phrases;
}

/// In one phrase, the counts must all come before their names, or all after them.
void add_phrase(Hand& hand, Phrase phrase, std::string_view text) {
  const auto count = std::ranges::find_if(phrase, [](const Token& token) { return !token.card; });
  bool is_clear = true;
  if (count != phrase.end() && count != phrase.begin()) {
    is_clear = count->is_suffix || !phrase.back().card;
    std::ranges::reverse(phrase);
  }
  for (std::size_t i = 0; i < phrase.size(); ++i) {
    const int times = phrase[i].card ? 1 : phrase[i++].count;
    if (!is_clear || i == phrase.size() || !phrase[i].card) {
      throw InputError(fmt::format(
          R"(cannot tell which card a number in {} counts; write it like "2 tablets, 1 gear")",
          quote(text)));
    }
    add(hand, *phrase[i].card, times);
  }
}

/// The numbers in `phrases`, if they name no card.
std::vector<int> bare_counts(std::span<const Phrase> phrases) {
  std::vector<int> counts;
  for (const Phrase& phrase : phrases) {
    for (const Token& token : phrase) {
      if (token.card) return {};
      counts.push_back(token.count);
    }
  }
  return counts;
}

}  // namespace

void check_limits(const Hand& hand) {
  for (const Symbol symbol : kSymbols) {
    check_count(hand.symbols[symbol], kMostCards, name(symbol, 0));
    check_count(hand.neighbors[symbol], kMostCards, "the neighbours' cards of a symbol");
  }
  check_count(hand.jokers, kMostCards, "jokers");
  check_count(hand.masks, kMostMasks, "masks");
  check_count(hand.swaps, kMostSwaps, "swaps");
  check_count(hand.majority, kMostCards, "majority cards");
  check_count(hand.set_bonus, kMostCards, "the set bonus");
}

std::string_view name(Symbol symbol, int count) {
  const Spelling& spelling = kSpellings[static_cast<int>(symbol)];
  return count == 1 ? spelling.singular : spelling.plural;
}

std::string to_string(Symbols symbols) {
  std::vector<std::string> parts;
  for (const Symbol symbol : kSymbols) {
    const int count = symbols[symbol];
    if (count > 0) parts.push_back(fmt::format("{} {}", count, name(symbol, count)));
  }
  return parts.empty() ? "none" : join(parts, ", ");
}

Hand parse_hand(std::string_view text) {
  const std::string lower = normalised(trim(text));
  Hand hand;
  if (lower == "none" || lower == "-" || lower == "0") return hand;
  if (lower.starts_with("7 wonders")) {
    throw InputError(R"("7 Wonders" is the game, not a hand; for seven jokers write "7 jokers")");
  }

  const std::vector<Phrase> phrases = read_phrases(lower);
  const std::vector<int> counts = bare_counts(phrases);
  if (counts.size() == 3 || counts.size() == 4) {
    for (std::size_t i = 0; i < counts.size(); ++i) add(hand, static_cast<Card>(i), counts[i]);
  } else if (!counts.empty()) {
    throw InputError(fmt::format(
        R"({} needs a count each for tablets, gears and compasses, like "2,1,0")", quote(text)));
  } else {
    for (const Phrase& phrase : phrases) add_phrase(hand, phrase, text);
  }
  return hand;
}

Symbols parse_symbols(std::string_view text) {
  const Hand hand = parse_hand(text);
  if (hand != Hand{.symbols = hand.symbols}) {
    throw InputError(fmt::format("{} may hold only tablets, gears and compasses", quote(text)));
  }
  return hand.symbols;
}

}  // namespace playout::science
