// science.score: the score and the best choices of one hand, or of every hand in a file.
#include "solvers/science/score.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/input/cells.hpp"
#include "experiments/run/batch.hpp"
#include "experiments/science/options.hpp"
#include "experiments/science/studies.hpp"

namespace playout {
namespace {

using science::Choice;
using science::Hand;
using science::Symbol;
using science::Symbols;

std::string describe(const Hand& hand) {
  std::vector<std::string> parts;
  if (hand.symbols.total() > 0) parts.push_back(to_string(hand.symbols));
  if (hand.jokers > 0) parts.push_back(counted(hand.jokers, "joker"));
  if (hand.masks > 0) parts.push_back(counted(hand.masks, "mask"));
  if (hand.swaps > 0) parts.push_back(counted(hand.swaps, "swap"));
  if (hand.majority > 0) parts.push_back(counted(hand.majority, "majority card"));
  return parts.empty() ? "No cards" : join(parts, ", ");
}

std::string describe(const Hand& hand, const Choice& choice) {
  std::vector<std::string> parts;
  if (hand.jokers > 0) parts.push_back("jokers as " + to_string(choice.jokers));
  if (hand.masks > 0) parts.push_back("masks copy " + to_string(choice.masks));
  if (choice.swapped_from.total() > 0) {
    parts.push_back(fmt::format("swap {} for {}", to_string(choice.swapped_from),
                                to_string(choice.swapped_to)));
  } else if (hand.swaps > 0) {
    parts.emplace_back("swap nothing");
  }
  if (hand.majority > 0) {
    const Symbol longest = chosen_symbols(hand, choice).longest();
    parts.push_back("majority adds " + to_string(Symbols().with(longest, hand.majority)));
  }
  return join(parts, "; ");
}

/// The score of `hand`, how it is made up, and every best choice.
std::string explain_score(const Hand& hand) {
  const science::Solution best = solve(hand);
  std::string text = fmt::format("{}: {}\n", describe(hand), counted(best.score, "point"));
  for (const Choice& choice : best.choices) {
    const std::string use = describe(hand, choice);
    const char* const rank = &choice == best.choices.data() ? "Best" : "As good";
    if (!use.empty()) text += fmt::format("\n{}: {}\n", rank, use);

    const auto add_line = [&](const std::string& what, int count, int each) {
      text += fmt::format("  {:<14}{:>4} x {:<4}= {:>3}\n", what, count, each, count * each);
    };
    const Symbols held = final_symbols(hand, choice);
    for (const Symbol symbol : science::kSymbols) {
      const int count = held[symbol];
      add_line(fmt::format("{} {}", count, name(symbol, count)), count, count);
    }
    add_line(counted(held.sets(), "set"), held.sets(), hand.set_bonus);
  }
  return text;
}

std::vector<Column> score_columns() {
  return with_expansion_columns({option_column("tablets"), option_column("gears"),
                                 option_column("compasses"), option_column("jokers"), "score",
                                 "choice"});
}

Row score_row(const Hand& hand) {
  const science::Solution best = solve(hand);
  return with_expansion_cells(
      {hand.symbols[Symbol::kTablet], hand.symbols[Symbol::kGear], hand.symbols[Symbol::kCompass],
       hand.jokers, best.score, to_string(best.choices)},
      hand);
}

/// The fields of a file, in the order of hands_format(). Checkpoints hold these numbers.
enum Field : int {
  kHand,
  kTablets,
  kGears,
  kCompasses,
  kJokers,
  kSetBonus,
  kMasks,
  kNeighbors,
  kMajority,
  kCard,
  kSwaps,
  kGuildOrWonder
};
constexpr std::array kSymbolFields = {kTablets, kGears, kCompasses};

void check_named_hand(std::string_view line) {
  science::parse_hand(line);
  if (line.find_first_not_of("0123456789xX.,; \t|") == std::string_view::npos) {
    throw InputError("bare numbers need a header that says what they count");
  }
}

input::Format hands_format() {
  using Kind = input::Field::Kind;
  return {.fields =
              {
                  {"hand", Kind::kCards, {"given", "symbols", "cards", "science", "green cards"}},
                  {"tablets", Kind::kCount, {"t"}},
                  {"gears", Kind::kCount, {"g", "cogs", "wheels"}},
                  {"compasses", Kind::kCount, {"c"}},
                  {"jokers", Kind::kCount, {"j", "wilds", "wildcards"}, true},
                  {"set_bonus", Kind::kCount, {}, true},
                  {"masks", Kind::kCount},
                  {"neighbors", Kind::kCards, {"neighbours"}},
                  {"majority", Kind::kCount, {"majorities", "majority cards"}, true},
                  {"card", Kind::kNumbered, {"symbol"}, true},
                  {"swaps", Kind::kCount, {"aganice"}},
                  {"extra jokers",
                   Kind::kExtraCount,
                   {"guild", "scientists guild", "scientist guild", "science guild", "wonder",
                    "wonder stage"}},
              },
          .main_fields = {kHand, kTablets, kGears, kCompasses, kCard},
          .check_item = check_named_hand,
          .example_header = "tablets,gears,compasses,jokers"};
}

void choose_columns(input::TableReader& reader, const Settings& settings) {
  const input::Format& format = reader.format();
  for (const Field field : {kJokers, kSetBonus, kMasks, kNeighbors, kMajority, kSwaps}) {
    const std::string& name = format.fields[field].name;
    if (settings.has(name)) reader.ignore(field, "the option " + name + " takes its place");
  }

  const auto has = [&](Field field) { return reader.has(field); };
  // Only masks need neighbours. In a file without neighbours, "Marks" is not a typo for "masks".
  const bool lacks_masks = has(kNeighbors) && !has(kMasks) && !settings.has("masks");
  for (const input::Column& column : reader.columns()) {
    if (lacks_masks && column.field == input::kNoField) format.refuse_typo(column.heading, kMasks);
  }
  const auto* const missing = std::ranges::find_if_not(kSymbolFields, has);
  if (missing == kSymbolFields.end()) {
    for (const Field field : {kHand, kCard}) reader.ignore(field, "the counts give the hand");
  } else if (std::ranges::any_of(kSymbolFields, has) || (!has(kHand) && !has(kCard))) {
    throw InputError(fmt::format(
        R"(no column is named "{0}"; if it has another heading, add --column HEADING={0}. If this line is not the header, add --header-line N)",
        format.fields[*missing].name));
  } else if (has(kCard)) {
    reader.ignore(kHand, "the numbered columns give the hand");
  }
}

void add_cards(Hand& hand, std::string_view text) {
  const Hand more = science::parse_hand(text);
  hand.symbols = hand.symbols + more.symbols;
  hand.jokers += more.jokers;
  hand.masks += more.masks;
  hand.majority += more.majority;
}

int count_or_yes(std::string_view cell, int most) {
  if (const std::optional<int> count = input::extra_count_in(cell)) return *count;
  if (const std::optional<int> count = input::count_in(cell, most)) return *count;
  throw InputError(
      fmt::format("{} is not yes, no or a whole number from 0 to {}", quote(cell), most));
}

Hand read_hand(const BatchRow& row, Hand hand, const Settings& settings) {
  const auto count = [&](Field field, int most = science::kMostCards, int if_empty = 0) {
    int value = if_empty;
    row.read(field, [&](std::string_view cell) { value = input::parse_count_cell(cell, most); });
    return value;
  };
  hand.symbols = {count(kTablets), count(kGears), count(kCompasses)};
  hand.jokers += count(kJokers);
  hand.set_bonus = count(kSetBonus, science::kMostCards, hand.set_bonus);
  hand.masks += count(kMasks, science::kMostMasks);
  hand.majority += count(kMajority);
  row.read(kSwaps,
           [&](std::string_view cell) { hand.swaps += count_or_yes(cell, science::kMostSwaps); });
  row.read(kGuildOrWonder,
           [&](std::string_view cell) { hand.jokers += count_or_yes(cell, input::kMostExtra); });
  row.read(kNeighbors, [&](std::string_view cell) {
    hand.neighbors = hand.neighbors + science::parse_symbols(cell);
  });
  for (const Field field : {kHand, kCard}) {
    row.read(field, [&](std::string_view cell) { add_cards(hand, cell); });
  }
  check_limits(hand);
  if (!row.has_column(kNeighbors)) check_masks_have_neighbors(hand, settings);
  return hand;
}

Job prepare_hands_file(const Settings& settings, Environment& environment, const Hand& shared) {
  for (const char* key : {"hand", "tablets", "gears", "compasses"}) {
    if (settings.has(key))
      settings.refuse(key, "the input file gives the hands; leave out this option or --input");
  }
  const auto read = [=](const BatchRow& row) { return read_hand(row, shared, settings); };
  const auto swaps_column = [](const input::TableReader& reader) {
    return std::vector<Column>(reader.has(kSwaps) ? 1 : 0, option_column("swaps"));
  };
  const auto answer = [=](const BatchRow& row) {
    const Hand hand = read(row);
    Row cells = score_row(hand);
    if (row.has_column(kSwaps)) cells.emplace_back(hand.swaps);
    return cells;
  };
  return prepare_batch(
      settings, environment,
      {.format = hands_format(),
       .choose_columns = [=](input::TableReader& reader) { choose_columns(reader, settings); },
       .table = "scores",
       .columns = score_columns(),
       .optional_columns = {"swaps"},
       .check = read,
       .answer = answer,
       .further_columns = swaps_column});
}

Job prepare_score(const Settings& settings, Environment& environment) {
  const auto count = [&](const char* key) { return settings.integer_or(key, 0); };
  Hand hand = with_expansions({.symbols = {count("tablets"), count("gears"), count("compasses")},
                               .jokers = count("jokers")},
                              settings);
  if (settings.has("input")) return prepare_hands_file(settings, environment, hand);

  constexpr std::array kCardKeys = {"hand",   "tablets", "gears",   "compasses",
                                    "jokers", "masks",   "majority"};
  if (std::ranges::none_of(kCardKeys, [&](const char* key) { return settings.has(key); })) {
    throw InputError(
        "there is no hand to score; name its cards (tablet tablet gear), count them (--tablets 2 "
        "--gears 1), or give --input FILE");
  }
  if (settings.has("hand")) add_cards(hand, join(settings.list("hand"), " "));
  check_limits(hand);
  check_masks_have_neighbors(hand, settings);
  return {"1 hand", [hand](Driver& /*driver*/, Results& results) {
            results.show(explain_score(hand));
            results.table("scores", score_columns(), 0).add(score_row(hand));
          }};
}

Option count_option(const std::string& name) {
  return {.name = name,
          .help = "the number of " + name + ", added to any cards given by name",
          .type = count_type(0, science::kMostCards),
          .effect = Effect::kRows,
          .aliases = {name.substr(0, name.size() - (name.ends_with("sses") ? 2 : 1))}};
}

}  // namespace

StudyKind science_score() {
  return {.name = "science.score",
          .summary = "Score a hand or a file of hands, and say what the jokers should be",
          .example = "playout science score tablet tablet gear --jokers 1",
          .options = with_expansion_options({
              {"hand", "the cards by name or initial: tablet, gear, compass, joker (guild, wonder)",
               science_cards_type(), kNoDefault, Effect::kRows, kPositional},
              count_option("tablets"),
              count_option("gears"),
              count_option("compasses"),
              count_option("jokers"),
              input_option("hands"),
              encoding_option(),
              header_line_option(),
              column_option(),
          }),
          .tables = {"scores"},
          .prepare = prepare_score};
}

}  // namespace playout
