// dimension.solve: the best board for a deal, or the score of a given board; or those of a file.
#include <optional>

#include <fmt/core.h>
#include <unistd.h>

#include "base/lists.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "base/whole_file.hpp"
#include "experiments/dimension/explanation.hpp"
#include "experiments/dimension/options.hpp"
#include "experiments/dimension/stack.hpp"
#include "experiments/dimension/studies.hpp"
#include "experiments/run/batch.hpp"
#include "solvers/dimension/notation.hpp"

namespace playout {
namespace {

using dimension::CardsAllowed;
using dimension::Rules;
using dimension::Solution;

struct Question {
  Rules rules;
  dimension::Deal deal;
  /// To be scored; without one, the best is wanted.
  std::optional<dimension::Board> board;

  Solution answer() const {
    return board ? Solution{*board, score(*board, deal, rules)} : solve(deal, rules);
  }
};

CardsAllowed cards_allowed(const Settings& settings) {
  return settings.is_on("any_card") ? CardsAllowed::kAny : CardsAllowed::kDeckOnly;
}

/// The fields of a file, in the order of deals_format().
enum Field : int { kConstraints, kCard, kBoard, kRules };

input::Format deals_format(CardsAllowed allowed) {
  using Kind = input::Field::Kind;
  return {.fields = {{"deal", Kind::kCards, {"constraints", "cards", "tasks", "task cards"}},
                     {"card", Kind::kNumbered, {"constraint", "task", "task card", "c"}, true},
                     {"board", Kind::kText, {}, true},
                     {"rules", Kind::kText, {"rule set"}, true}},
          .check_item = [=](std::string_view line) { parse_deal(line, allowed); },
          .example_header = "constraints,board"};
}

void choose_columns(bool rules_are_given, input::TableReader& reader) {
  if (rules_are_given) reader.release(kRules, "the option rules takes its place");
  if (reader.has(kCard)) {
    reader.release(kConstraints, "the numbered columns give the deal");
  } else if (!reader.has(kConstraints)) {
    throw InputError(R"(no column holds cards; name one "constraints", or several "card 1", ...)");
  }
}

Question question_in_row(Rules rules, CardsAllowed allowed, const BatchRow& row) {
  Question question{rules};
  const auto add_cards = [&](std::string_view cell) {
    for (const dimension::Card card : parse_deal(cell, allowed)) {
      if (contains(question.deal, card)) {
        throw InputError(quote(to_string(card)) + " is repeated; the deck has one of each card");
      }
      question.deal.push_back(card);
    }
  };
  row.read(kConstraints, add_cards);
  row.read(kCard, add_cards);
  row.read(kRules, [&](std::string_view cell) { question.rules = parse_dimension_rules(cell); });
  row.read(kBoard, [&](auto cell) { question.board = parse_board(cell, question.rules); });
  return question;
}

Job prepare_deals_file(const Settings& settings, Environment& environment) {
  for (const std::string_view key : {"constraints", "board", "svg", "explain"}) {
    if (key == "explain" ? settings.is_on(key) : settings.has(key)) {
      settings.refuse(key, "applies to one deal, not to an input file; leave one of them out");
    }
  }
  const auto read =
      std::bind_front(question_in_row, dimension_rules(settings), cards_allowed(settings));
  const auto answer = [=](const BatchRow& row) {
    const Question question = read(row);
    Row cells = solution_row(question.deal, question.answer());
    cells.emplace_back(name(question.rules));
    return cells;
  };
  std::vector<Column> columns = solution_columns();
  columns.push_back(option_column("rules"));
  return prepare_batch(settings, environment,
                       {.format = deals_format(cards_allowed(settings)),
                        .choose_columns = std::bind_front(choose_columns, settings.given("rules")),
                        .table = "solutions",
                        .columns = columns,
                        .check = read,
                        .answer = answer});
}

Question question_in_options(const Settings& settings) {
  if (!settings.has("constraints")) {
    throw InputError("--constraints is required: the cards dealt, as in --constraints='G|G,B|K'");
  }
  Question question{dimension_rules(settings)};
  question.deal = settings.read("constraints", [&](std::string_view text) {
    return parse_deal(text, cards_allowed(settings));
  });
  if (settings.has("board")) {
    question.board = settings.read(
        "board", [&](std::string_view text) { return parse_board(text, question.rules); });
  }
  return question;
}

/// The drawing takes the place of whatever has this name, so that must be no link, pipe or device.
std::filesystem::path svg_path(const Settings& settings) {
  std::filesystem::path path = settings.text("svg");
  if (path == "-" || (is_present(path) && !is_file(path))) {
    settings.refuse("svg", "needs the name of an ordinary file, such as stack.svg");
  }
  if (is_file(path)) path = canonical(path);
  if (!is_folder(path.parent_path()) || access(path.parent_path().c_str(), W_OK) != 0) {
    settings.refuse("svg",
                    quote(path.parent_path().string()) + " is not a folder that can be written to");
  }
  return path;
}

void mention_published_rules(Question question, dimension::Score classic, const Log& log) {
  question.rules = Rules::kPublished;
  const dimension::Score published = question.answer().score;
  if (published == classic) return;
  log.note(fmt::format("these are the classic rules; the boxed game's give {} (--rules published)",
                       score_line(published)));
}

Job prepare_solve(const Settings& settings, Environment& environment) {
  if (settings.has("input")) return prepare_deals_file(settings, environment);
  const Question question = question_in_options(settings);
  const std::filesystem::path svg = settings.has("svg") ? svg_path(settings) : "";

  const auto run = [=, &log = environment.log()](Driver& /*driver*/, Results& results) {
    const Rules rules = question.rules;
    const Solution answer = question.answer();
    results.table("solutions", solution_columns(), 0).add(solution_row(question.deal, answer));
    const std::string board = question.board ? "" : to_string(answer.board) + " ";
    results.show(board + score_line(answer.score) + "\n");
    if (settings.is_on("explain")) {
      results.show("\n" + draw_stack(answer.board, results.may_use_colour()) + "\n" +
                   explain_cards(answer.board, question.deal, rules) +
                   explain_conflicts(question.deal, rules));
      if (question.board)
        results.show("\n" + compare_with_best(answer.score, question.deal, rules));
    }
    if (!svg.empty()) {
      const std::string name = results.grid_name(svg.stem()) + svg.extension().string();
      write_whole_file(svg.parent_path() / name, stack_svg(answer.board, question.deal, rules));
    }
    if (!settings.given("rules")) mention_published_rules(question, answer.score, log);
  };
  return {"1 deal", run};
}

Option constraints_option() {
  // Whether the deck must have the card depends on another option.
  const OptionType cards = dimension_cards_type(
      [](std::string_view text) { return to_string(parse_card(text, CardsAllowed::kAny)); });
  return {.name = "constraints",
          .help = "the cards dealt, perhaps none; `playout dimension cards` lists them",
          .type = cards,
          .effect = Effect::kRows,
          .aliases = {"c", "constraint"}};
}

}  // namespace

StudyKind dimension_solve() {
  Option rules = dimension_rules_option();
  rules.traits = kOverrulesInput;
  return {
      .name = "dimension.solve",
      .summary = "the best stack for a deal, or the score of yours",
      .example = "playout dimension --constraints='G|G,B|K,O|W,WxK,BxB,GxK' --explain",
      .options =
          {
              constraints_option(),
              {.name = "board",
               .help = "score this board: K W B G O or . for the centre, ring, middle and top",
               .type = text_type("BOARD", [](std::string_view text) { return std::string(text); }),
               .effect = Effect::kRows,
               .aliases = {"b"}},
              input_option("deals"),
              encoding_option(),
              rules,
              {"any_card", "allow sum and greater-than cards that the deck lacks", switch_type(),
               kNoDefault, Effect::kRows},
              {"explain", "draw the stack, and say which cards it meets and which conflict",
               switch_type(), kNoDefault, Effect::kRows},
              {"svg", "draw the stack in this file", output_path_type(), kNoDefault, Effect::kRows},
          },
      .tables = {"solutions"},
      .prepare = prepare_solve,
      .is_default = true,
      .figure_data = tray_json()};
}

}  // namespace playout
