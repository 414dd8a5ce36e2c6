// Every accepted wording of every card is simplified and put in one table. Typed text is simplified
// in the same way and looked up, so text with any other meaning is refused and never guessed at.
#include "solvers/dimension/words.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <span>
#include <vector>

#include <fmt/core.h>

#include "base/text.hpp"
#include "solvers/dimension/notation.hpp"

namespace playout::dimension {
namespace {

constexpr std::array<std::string_view, kLargestTotal + 1> kNumberNames{
    "zero", "one", "two", "three", "four", "five", "six"};

/// `{0}` and `{1}` stand for colours, and `{2}` for a number.
struct Wordings {
  Kind kind;
  std::string_view patterns;
  std::optional<Rules> rules;
};
constexpr std::string_view kCountPatterns = "{2} {0}, only {2} {0}, {0} {2}";
constexpr std::array<Wordings, 8> kWordings{{
    {Kind::kSumCount, "{0} and {1} total {2}, {2} {0} and {1}"},
    {Kind::kGreaterThan,
     "more {0} than {1}, {0} more than {1}, {0} > {1}, "
     "fewer {1} than {0}, {1} fewer than {0}, {1} < {0}"},
    {Kind::kAdjacent,
     "{0} touches {1}, {0} and {1} touch, {0} and {1} touch each other, {0}|{1}, "
     "{0} touches {1} and {1} touches {0}"},
    {Kind::kNotAdjacent,
     "{0} does not touch {1}, no {0} touches {1}, {0} touches no {1}, {0} x {1}, "
     "{0} and {1} do not touch, {0} and {1} do not touch each other"},
    {Kind::kBelow, "*/{0}"},
    {Kind::kBelow, "{0} is covered, {0} below another, something on top of {0}, something on {0}",
     Rules::kClassic},
    {Kind::kBelow,
     "{0} on the bottom, {0} only on the bottom, {0} on the bottom only, nothing below {0}, "
     "{0} not on top of another, no {0} on top of another",
     Rules::kPublished},
    {Kind::kAbove,
     "nothing on top of {0}, nothing on {0}, nothing resting on {0}, {0} is not covered, "
     "{0} not below another, no {0} below another, {0}/*"},
}};

/// Each entry is a word, and the spellings that are read as that word. The spellings of the first
/// entry are ignored.
constexpr std::array<std::pair<std::string_view, std::string_view>, 16> kSynonyms{{
    {"",
     "a, an, the, all, any, every, each, other, another, it, of, in, at, is, are, be, do, does, "
     "must, should, there, use, sit, sits, sphere, spheres, ball, balls, exactly, "
     "total, totals, sum, together, equal, equals, =, add up to"},
    {"and", "&, +, plus"},
    {"not", "cannot, can not, can't, may not, mustn't, don't, doesn't, isn't, aren't, never"},
    {"no", "nothing"},
    {"bottom", "bottom level, bottom layer"},
    {"only", "may only, can only"},
    {"fewer", "less"},
    {"touch", "touches, touching, next to, adjacent to"},
    {"each-other", "each other, one another"},
    {"above", "on top, over"},
    {"below", "under, underneath, beneath"},
    {"black", "k, blacks"},
    {"white", "w, whites"},
    {"blue", "b, blues"},
    {"green", "g, greens"},
    {"orange", "o, oranges"},
}};
constexpr std::size_t kMostWordsInSynonym = 3;

const std::map<std::string, std::string>& synonyms() {
  static const auto table = [] {
    std::map<std::string, std::string> meanings;
    for (const auto& [meaning, spellings] : kSynonyms) {
      for (const std::string& spelling : split(spellings, ",")) meanings[spelling] = meaning;
    }
    for (std::size_t n = 0; n < kNumberNames.size(); ++n) {
      meanings[std::string(kNumberNames[n])] = std::to_string(n);
    }
    return meanings;
  }();
  return table;
}

/// In lower case. A sign is a word of its own, and so is a run of signs such as `>=`.
std::vector<std::string> words_and_signs(std::string_view text) {
  const auto is_sign = [](char c) {
    return std::string_view("<>=|/*+&").find(c) != std::string::npos;
  };
  text = trim(text);
  if (text.ends_with('.')) text.remove_suffix(1);
  std::string spaced;
  for (const char c : lower_case(replace_all(replace_all(text, "’", "'"), "×", " x "))) {
    if (!spaced.empty() && is_sign(spaced.back()) != is_sign(c)) spaced += ' ';
    spaced += c;
  }
  return words_of(replace_all(replace_all(spaced, "\u00A0", " "), "/", " / "), ", \t\r\n");
}

/// The words that matter, with one spelling for each meaning.
std::vector<std::string> simplified(std::string_view text) {
  const std::vector<std::string> typed = words_and_signs(text);
  std::vector<std::string> words;
  for (std::span rest(typed); !rest.empty();) {
    std::string meaning = rest.front();
    std::size_t used = 1;
    std::string phrase;
    for (std::size_t i = 0; i < std::min(rest.size(), kMostWordsInSynonym); ++i) {
      phrase += (i == 0 ? "" : " ") + rest[i];
      if (const auto synonym = synonyms().find(phrase); synonym != synonyms().end()) {
        meaning = synonym->second;
        used = i + 1;
      }
    }
    if (!meaning.empty()) words.push_back(meaning);
    rest = rest.subspan(used);
  }
  return words;
}

struct Phrasebook {
  std::map<std::vector<std::string>, TypedCard> cards;
  std::set<std::string> vocabulary;

  Phrasebook() {
    for (const Colour first : kColours) {
      add_one_colour(first);
      for (const Colour second : kColours) add_two_colours(first, second);
    }
    for (const Card card : kDeck) {
      for (const Rules rules : {Rules::kClassic, Rules::kPublished}) {
        const bool depends_on_rules = card.kind == Kind::kBelow;
        add(in_words(card, rules),
            {.card = card, .rules = depends_on_rules ? std::optional(rules) : std::nullopt});
      }
      if (partner(card)) add(in_words(card, Rules::kClassic, true), {card, true});
    }
    for (const auto& [spelling, meaning] : synonyms()) {
      for (const std::string& word : split(spelling, " ")) vocabulary.insert(word);
    }
  }

  void add_one_colour(Colour colour) {
    add_patterns(kCountPatterns, {{Kind::kCount1, colour, colour}}, 1);
    add_patterns(kCountPatterns, {{Kind::kCount2, colour, colour}}, 2);
    add_patterns(kCountPatterns, {{Kind::kCount1, colour, colour}, true}, 3);
    add_patterns("{0} touch each other", {{Kind::kAdjacent, colour, colour}});
    add_patterns("{0} do not touch each other", {{Kind::kNotAdjacent, colour, colour}});
  }

  void add_two_colours(Colour first, Colour second) {
    for (const auto& [kind, patterns, rules] : kWordings) {
      if (kind >= Kind::kBelow && first != second) continue;
      TypedCard typed{.card = {kind, first, second}, .rules = rules};
      if (kind != Kind::kSumCount) add_patterns(patterns, typed);
      for (int total = 0; kind == Kind::kSumCount && total <= kLargestTotal; ++total) {
        typed.card.total = total;
        add_patterns(patterns, typed, total);
      }
    }
  }

  void add_patterns(std::string_view patterns, const TypedCard& typed, int number = 0) {
    const std::string wordings = fmt::format(fmt::runtime(patterns), name(typed.card.first),
                                             name(typed.card.second), number);
    for (const std::string& wording : split(wordings, ",")) add(wording, typed);
  }

  void add(std::string_view wording, const TypedCard& typed) {
    const std::vector<std::string> words = simplified(wording);
    vocabulary.insert(words.begin(), words.end());
    cards.emplace(words, typed);
  }
};

const Phrasebook& phrasebook() {
  static const Phrasebook built;
  return built;
}

}  // namespace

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
      return fmt::format("{} and {} total exactly {}", first, second, kNumberNames[card.total]);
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

std::optional<TypedCard> card_in_words(std::string_view text) {
  const auto found = phrasebook().cards.find(simplified(text));
  return found == phrasebook().cards.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::string> unknown_word_in(std::string_view text) {
  for (const std::string& word : words_and_signs(text)) {
    if (!phrasebook().vocabulary.contains(word)) return word;
  }
  return std::nullopt;
}

std::optional<std::string> corrected_wording(std::string_view text) {
  const std::set<std::string>& known = phrasebook().vocabulary;
  const std::optional<std::string> unknown = unknown_word_in(text);
  const auto meant = unknown ? nearest_word(*unknown, {known.begin(), known.end()}) : std::nullopt;
  if (!meant) return std::nullopt;
  std::vector<std::string> words = words_and_signs(text);
  std::ranges::replace(words, *unknown, *meant);
  const std::string corrected = join(words, " ");
  return card_in_words(corrected) ? std::optional(corrected) : std::nullopt;
}

}  // namespace playout::dimension
