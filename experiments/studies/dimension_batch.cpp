#include "experiments/studies/dimension_batch.hpp"

#include <algorithm>
#include <optional>

#include "base/text.hpp"
#include "experiments/studies/dimension_options.hpp"
#include "solvers/dimension/notation.hpp"

namespace playout {
namespace {

using dimension::CardsAllowed;
using dimension::Rules;

/// In the order of deals_format().
enum Field : int { kConstraints, kCard, kBoard, kRules };

input::Format deals_format(CardsAllowed allowed) {
  using Kind = input::Field::Kind;
  return {.fields =
              {
                  {"deal", Kind::kCards, {"constraints", "cards", "tasks", "task cards"}},
                  {"card", Kind::kNumbered, {"constraint", "task", "task card", "c"}, true},
                  {"board", Kind::kText, {}, true},
                  {"rules", Kind::kText, {"rule set"}, true},
              },
          .check_item = [=](std::string_view line) { parse_deal(line, allowed); },
          .example_header = "constraints,board"};
}

void choose_columns(input::TableReader& reader, Rules rules) {
  // run.toml spells out the default too, so only the other rules can overrule the file.
  if (rules != Rules::kClassic) reader.release(kRules, "the option rules takes its place");
  if (reader.has(kCard)) {
    reader.release(kConstraints, "the numbered columns give the deal");
  } else if (!reader.has(kConstraints)) {
    throw InputError(R"(no column holds cards; name one "constraints", or several "card 1", ...)");
  }
}

struct Round {
  Rules rules;
  dimension::Deal deal;
  std::optional<dimension::Board> board;
};

Rules parse_rules(std::string_view text) {
  const std::string word = dimension_rules_option().type.standardise(text, "");
  return word == name(Rules::kPublished) ? Rules::kPublished : Rules::kClassic;
}

Round read_round(const BatchRow& row, Rules rules, CardsAllowed allowed) {
  Round round{rules};
  const auto add_cards = [&](std::string_view cell) {
    for (const dimension::Card card : parse_deal(cell, allowed)) {
      if (std::ranges::count(round.deal, card) > 0) {
        throw InputError(quote(to_string(card)) + " is repeated; the deck has one of each card");
      }
      round.deal.push_back(card);
    }
  };
  row.read(kConstraints, add_cards);
  row.read(kCard, add_cards);
  row.read(kRules, [&](std::string_view cell) { round.rules = parse_rules(cell); });
  row.read(kBoard, [&](std::string_view cell) { round.board = parse_board(cell, round.rules); });
  return round;
}

Row answer(const Round& round) {
  const auto& [rules, deal, board] = round;
  Row row = solution_row(
      deal, board ? dimension::Solution{*board, score(*board, deal, rules)} : solve(deal, rules));
  row.emplace_back(name(rules));
  return row;
}

}  // namespace

Job prepare_deals_file(const Settings& settings) {
  for (const std::string_view key : {"constraints", "board", "svg", "explain"}) {
    if (key == "explain" ? settings.is_on(key) : settings.has(key)) {
      settings.refuse(key, "applies to one deal, not to an input file; leave one of them out");
    }
  }
  const Rules rules = dimension_rules(settings);
  const auto allowed = settings.is_on("any_card") ? CardsAllowed::kAny : CardsAllowed::kDeckOnly;
  const auto read = [=](const BatchRow& row) { return read_round(row, rules, allowed); };
  std::vector<Column> columns = solution_columns();
  columns.emplace_back("rules");
  return prepare_batch(
      settings,
      {.format = deals_format(allowed),
       .choose_columns = [=](input::TableReader& reader) { choose_columns(reader, rules); },
       .table = "solutions",
       .columns = columns,
       .check = read,
       .answer = [=](const BatchRow& row) { return answer(read(row)); }});
}

}  // namespace playout
