// dimension.solve: the best board for a deal, or the score of a given board.
#include <filesystem>
#include <optional>

#include <fmt/core.h>
#include <unistd.h>

#include "base/text.hpp"
#include "experiments/output/console.hpp"
#include "experiments/output/dimension_explanation.hpp"
#include "experiments/output/dimension_stack.hpp"
#include "experiments/studies/dimension_batch.hpp"
#include "experiments/studies/dimension_options.hpp"
#include "experiments/studies/study.hpp"
#include "solvers/dimension/notation.hpp"

namespace playout {
namespace {

using dimension::Board;
using dimension::CardsAllowed;
using dimension::Deal;
using dimension::Rules;
using dimension::Solution;

struct Question {
  Deal deal;
  /// To be scored; without one, the best is wanted.
  std::optional<Board> board;

  Solution answer(Rules rules) const {
    return board ? Solution{*board, score(*board, deal, rules)} : solve(deal, rules);
  }
};

/// Gives an error of `parse` the place of the option `key`.
auto parse_option(const Settings& settings, std::string_view key, const auto& parse) {
  try {
    return parse(join(settings.list(key), ","));
  } catch (const InputError& error) {
    settings.refuse(key, error.what());
  }
}

Question read_question(const Settings& settings) {
  if (!settings.has("constraints")) {
    throw InputError("--constraints is required: the cards dealt, as in --constraints='G|G,B|K'");
  }
  const auto allowed = settings.is_on("any_card") ? CardsAllowed::kAny : CardsAllowed::kDeckOnly;
  Question question{parse_option(
      settings, "constraints", [&](const std::string& text) { return parse_deal(text, allowed); })};
  if (settings.has("board")) {
    question.board = parse_option(settings, "board", [&](const std::string& text) {
      return parse_board(text, dimension_rules(settings));
    });
  }
  return question;
}

/// The drawing takes the place of whatever has this name, so that must be no link, pipe or device.
std::filesystem::path svg_path(const Settings& settings) {
  std::filesystem::path path = settings.text("svg");
  std::error_code ignored;
  if (path == "-" || (exists(path, ignored) && !is_regular_file(path, ignored))) {
    settings.refuse("svg", "needs the name of an ordinary file, such as stack.svg");
  }
  if (is_regular_file(path, ignored)) path = canonical(path);
  if (!is_directory(path.parent_path(), ignored) || access(path.parent_path().c_str(), W_OK) != 0) {
    settings.refuse("svg",
                    quote(path.parent_path().string()) + " is not a folder that can be written to");
  }
  return path;
}

void mention_published_rules(const Question& question, dimension::Score classic) {
  const dimension::Score published = question.answer(Rules::kPublished).score;
  if (published == classic) return;
  print_message(fmt::format(
      "playout: these are the classic rules; the boxed game's give {} (--rules published)",
      score_line(published)));
}

Job prepare(const Settings& settings) {
  if (settings.has("input")) return prepare_deals_file(settings);
  const Question question = read_question(settings);
  const std::filesystem::path svg = settings.has("svg") ? svg_path(settings) : "";

  const auto run = [=](Driver& /*driver*/, Results& results) {
    const Rules rules = dimension_rules(settings);
    const Solution answer = question.answer(rules);
    results.table("solutions", solution_columns(), 0).add(solution_row(question.deal, answer));
    const std::string board = question.board ? "" : to_string(answer.board) + " ";
    results.show(board + score_line(answer.score) + "\n");
    if (settings.is_on("explain")) {
      results.show("\n" + draw_stack(answer.board, results_may_use_colour()) + "\n" +
                   explain_cards(answer.board, question.deal, rules) +
                   explain_conflicts(question.deal, rules));
      if (question.board)
        results.show("\n" + compare_with_best(answer.score, question.deal, rules));
    }
    if (!svg.empty()) {
      const std::string name = results.grid_name(svg.stem()) + svg.extension().string();
      write_whole_file(svg.parent_path() / name, stack_svg(answer.board, question.deal, rules));
    }
    if (!settings.given("rules")) mention_published_rules(question, answer.score);
  };
  return {"1 deal", run};
}

Option constraints_option() {
  // Whether the deck must have the card depends on another option.
  Type cards = list_type(text_type("CARD", [](std::string_view text) {
    return to_string(parse_card(text, CardsAllowed::kAny));
  }));
  cards.split = dimension::split_cards;
  return {.name = "constraints",
          .help = "the cards dealt, perhaps none; `playout dimension cards` lists them",
          .type = cards,
          .effect = Effect::kRows,
          .aliases = {"c", "constraint"}};
}

}  // namespace

StudyKind dimension_solve() {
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
              dimension_rules_option(),
              {.name = "any_card",
               .help = "allow sum and greater-than cards that the deck lacks",
               .type = switch_type(),
               .effect = Effect::kRows},
              {.name = "explain",
               .help = "draw the stack, and say which cards it meets and which conflict",
               .type = switch_type(),
               .effect = Effect::kRows},
              {.name = "svg",
               .help = "draw the stack in this file",
               .type = output_path_type(),
               .effect = Effect::kRows},
          },
      .tables = {"solutions"},
      .prepare = prepare,
      .is_default = true};
}

}  // namespace playout
