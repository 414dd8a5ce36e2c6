#include "experiments/dimension/deals.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/dimension/options.hpp"
#include "solvers/dimension/notation.hpp"

namespace playout {
namespace {

using dimension::Card;
using dimension::CardSet;
using dimension::CountIndex;
using dimension::Deal;
using dimension::Scope;

Option cards_option(std::string name, std::string help, std::string default_value,
                    std::string (*canonical)(std::string_view)) {
  return {std::move(name),          std::move(help),  dimension_cards_type(canonical),
          std::move(default_value), Effect::kResults, kTakesLists};
}

std::string card_or_kind(std::string_view text) {
  if (const auto card = dimension::card_beyond_deck(text)) return to_string(*card);
  const Deal cards = dimension::parse_card_set(text).deal();
  return cards.size() == 1 ? to_string(cards) : lower_case(trim(text));
}

std::string new_card(std::string_view text) {
  const Card card = parse_card(text, dimension::CardsAllowed::kAny);
  if (!deck_index(card)) return to_string(card);
  throw InputError(to_string(card) +
                   " is in the deck already; cards that it lacks look like KB, W>K and KW=5");
}

/// The cards that an option names.
struct Named {
  CardSet of_deck;
  Deal of_added;
};

Named read_named(const Settings& settings, std::string_view key, const Deal& added) {
  Named named;
  for (const std::string& word : settings.list(key)) {
    const std::optional<Card> card = dimension::card_beyond_deck(word);
    if (card && contains(added, *card)) {
      named.of_added.push_back(*card);
      continue;
    }
    try {
      named.of_deck |= dimension::parse_card_set(word);
    } catch (const InputError& error) {
      settings.refuse(key, fmt::format("{}; --add puts others in", error.what()));
    }
  }
  return named;
}

void check_sizes(const Scope& scope, const Settings& settings) {
  if (scope.required.size() > scope.cards) {
    settings.refuse("with", fmt::format("names {} cards, but a deal has only {}; raise --cards",
                                        scope.required.size(), scope.cards));
  }
  if (scope.deck.size() < scope.cards) {
    settings.refuse(settings.given("deck") ? "deck" : "without",
                    fmt::format("leaves {} cards, too few for a deal of {}; lower --cards",
                                scope.deck.size(), scope.cards));
  }
  if (CountIndex::most_sets(scope) > CountIndex::kMostSets) {
    settings.refuse(
        "add", fmt::format("makes {} count cards, which can be dealt in {} ways, and the "
                           "limit is {}; lower --cards, or leave some out with --without",
                           scope.count_cards().size(), with_commas(CountIndex::most_sets(scope)),
                           with_commas(CountIndex::kMostSets)));
  }
}

}  // namespace

std::vector<Option> scope_options() {
  return {
      {"cards", "cards in each deal", count_type(1, dimension::kMostSweptCards), "6"},
      dimension_rules_option(),
      cards_option("deck", "deal only from these cards or kinds of card, such as adjacent", "all",
                   card_or_kind),
      cards_option("without", "leave these cards or kinds out of the deck", "", card_or_kind),
      cards_option("with", "cards that every deal holds", "", card_or_kind),
      cards_option("add", "add cards that the deck lacks, such as KB, W>K or KW=5", "", new_card),
  };
}

Scope read_scope(const Settings& settings) {
  Deal added = settings.read(
      "add", [](std::string_view text) { return parse_deal(text, dimension::CardsAllowed::kAny); });
  const Named with = read_named(settings, "with", added);
  const Named without = read_named(settings, "without", added);
  const Named deck = read_named(settings, "deck", added);
  const auto is_left_out = [&](Card card) { return contains(without.of_added, card); };

  Deal both = (with.of_deck & without.of_deck).deal();
  std::ranges::copy_if(with.of_added, std::back_inserter(both), is_left_out);
  if (!both.empty()) settings.refuse("with", to_string(both) + " is also left out by --without");

  Scope scope{.cards = settings.integer("cards"),
              .deck = (deck.of_deck - without.of_deck) | with.of_deck,
              .required = with.of_deck,
              .rules = dimension_rules(settings)};
  std::erase_if(added, is_left_out);
  if (const auto size = scope.deck.size() + added.size(); size > CardSet::kCapacity) {
    settings.refuse("add", fmt::format("makes a deck of {} cards, and the limit is {}; leave some "
                                       "out with --without",
                                       size, CardSet::kCapacity));
  }
  scope.add(added);
  for (const Card card : with.of_added) scope.required |= CardSet::only(*scope.number_of(card));
  check_sizes(scope, settings);
  return scope;
}

std::vector<Option> filter_options(const std::string& verb) {
  const auto option = [&](std::string name, const char* which, OptionType type) {
    return Option{std::move(name), verb + " only deals " + which, std::move(type), kNoDefault,
                  Effect::kRows};
  };
  const OptionType score = count_type(0, dimension::kMostSpheres);
  return {option("min_score", "whose best score is at least this", score),
          option("max_score", "whose best score is at most this", score),
          option("flag", "that allow the flag (true), or don't (false)",
                 choice_type({"true", "false"}))};
}

ScoreFilter read_filter(const Settings& settings) {
  ScoreFilter filter{.min_score = settings.integer_or("min_score", 0),
                     .max_score = settings.integer_or("max_score", dimension::kMostSpheres)};
  if (settings.has("flag")) filter.flag = settings.is_on("flag");
  if (filter.min_score > filter.max_score) {
    settings.refuse("min_score", "is above --max-score, so no deal could match");
  }
  return filter;
}

std::uint64_t count_passing(const dimension::Sweep& sweep, const ScoreFilter& filter,
                            Driver& driver) {
  if (filter.passes_all()) return sweep.size();
  const auto count = [&](Chunk& chunk) {
    sweep.evaluate_folded(chunk.begin, chunk.end, [&](const dimension::DealRun& run) {
      chunk.tally.counts[0] += run.copies * std::ranges::count_if(run.grades, [&](auto grade) {
                                 return filter.passes(grade);
                               });
    });
  };
  const Milestones milestones = driver.run({.items = sweep.size(),
                                            .unit = "deals",
                                            .grain = sweep.grain(),
                                            .empty = {.counts = {0}},
                                            .make_worker = [&]() -> Worker { return count; }});
  return milestones.back().tally.counts[0];
}

}  // namespace playout
