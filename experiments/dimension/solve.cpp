// dimension.solve: the best board for a deal, or the score of a given board. It takes one deal from
// the options, or many from a file.
#include <atomic>
#include <optional>

#include <fmt/core.h>
#include <unistd.h>

#include "base/lists.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "base/whole_file.hpp"
#include "experiments/dimension/explanation.hpp"
#include "experiments/dimension/options.hpp"
#include "experiments/dimension/question.hpp"
#include "experiments/dimension/studies.hpp"
#include "experiments/run/batch.hpp"
#include "solvers/dimension/count.hpp"
#include "solvers/dimension/notation.hpp"

namespace playout {
namespace {

using dimension::CardsAllowed;
using dimension::Rules;
using dimension::Solution;

struct BoardCounts {
  std::uint64_t best;
  std::uint64_t perfect;

  /// The counts depend on the deal alone, not on any board that is asked about.
  explicit BoardCounts(const DealQuestion& question)
      : best(count_best_boards(question.deal, solve(question.deal, question.rules).score,
                               question.rules)),
        perfect(count_perfect_boards(question.deal, question.rules)) {}

  static std::vector<std::string> names() { return {"best_boards", "perfect_boards"}; }
  Row cells() const { return {best, perfect}; }
};

std::vector<std::string> count_columns(const Settings& settings) {
  return settings.is_on("count") ? BoardCounts::names() : std::vector<std::string>();
}

std::vector<Column> with_count_columns(std::vector<Column> columns, const Settings& settings) {
  for (const std::string& name : count_columns(settings)) columns.emplace_back(name);
  return columns;
}

CardsAllowed cards_allowed(const Settings& settings) {
  return settings.is_on("any_card") ? CardsAllowed::kAny : CardsAllowed::kDeckOnly;
}

void add_cards(std::string_view text, CardsAllowed allowed, DealQuestion& question) {
  try {
    read_cards(text, allowed, question.typed_cards);
  } catch (const dimension::CardBeyondDeck& error) {
    throw InputError(fmt::format("{}; --any-card allows it", error.what()));
  }
  question.deal = deal_of(question.typed_cards);
}

/// The fields of a file, in the order of deals_format().
enum Field : int { kConstraints, kCard, kBoard, kRules };

input::Format deals_format(CardsAllowed allowed) {
  using Kind = input::Field::Kind;
  return {.fields = {{"deal", Kind::kCards, {"constraints", "cards", "tasks", "task cards"}},
                     {"card", Kind::kNumbered, {"constraint", "task", "task card", "c"}, true},
                     {"board", Kind::kText, {}, true},
                     {"rules", Kind::kText, {"rule set"}, true}},
          .main_fields = {kConstraints, kCard},
          .check_item =
              [=](std::string_view line) {
                DealQuestion question{};
                add_cards(line, allowed, question);
              },
          .example_header = "constraints,board"};
}

void choose_columns(bool rules_are_given, input::TableReader& reader) {
  if (rules_are_given) reader.ignore(kRules, "the option rules takes its place");
  if (reader.has(kCard)) {
    reader.ignore(kConstraints, "the numbered columns give the deal");
  } else if (!reader.has(kConstraints)) {
    throw InputError(
        R"(no column holds cards; name one "constraints", or add --column HEADING=constraints)");
  }
}

DealQuestion question_in_row(Rules rules, CardsAllowed allowed, const BatchRow& row) {
  DealQuestion question{rules};
  const auto read_cell = [&](std::string_view cell) { add_cards(cell, allowed, question); };
  row.read(kConstraints, read_cell);
  row.read(kCard, read_cell);
  row.read(kRules, [&](std::string_view cell) { question.rules = parse_dimension_rules(cell); });
  row.read(kBoard, [&](auto cell) { question.board = parse_board(cell, question.rules); });
  return question;
}

Job prepare_deals_file(const Settings& settings, Environment& environment) {
  for (const std::string_view key : {"constraints", "board", "svg", "explain", "all"}) {
    if (key == "explain" || key == "all" ? settings.is_on(key) : settings.has(key)) {
      settings.refuse(key, "applies to one deal, not to an input file; leave one of them out");
    }
  }
  const auto read =
      std::bind_front(question_in_row, dimension_rules(settings), cards_allowed(settings));
  const auto answer = [=, is_counted = settings.is_on("count"), &log = environment.log(),
                       needs_no_note = std::make_shared<std::atomic<bool>>(settings.given("rules")),
                       has_warned = std::make_shared<std::atomic<bool>>()](const BatchRow& row) {
    const DealQuestion question = read(row);
    const std::optional<std::string> warning = wording_warning(question);
    if (warning && !has_warned->exchange(true)) log.warning(*warning);
    const Solution solution = question.answer();
    if (!*needs_no_note && !row.has_column(kRules) &&
        question.published_score(solution.board) < solution.score &&
        !needs_no_note->exchange(true)) {
      log.note(
          "these are the classic rules; some of these stacks score less in the boxed game. "
          "For its stacks and scores, use --rules published");
    }
    Row cells = solution_row(question.deal, solution);
    cells.emplace_back(name(question.rules));
    if (is_counted) append_all(cells, BoardCounts(question).cells());
    return cells;
  };
  std::vector<Column> columns = solution_columns();
  columns.push_back(option_column("rules"));
  Job job =
      prepare_batch(settings, environment,
                    {.format = deals_format(cards_allowed(settings)),
                     .choose_columns = std::bind_front(choose_columns, settings.given("rules")),
                     .table = "solutions",
                     .columns = with_count_columns(columns, settings),
                     .optional_columns = BoardCounts::names(),
                     .check = read,
                     .answer = answer});
  append_all(job.optional_columns, count_columns(settings));
  return job;
}

DealQuestion question_in_options(const Settings& settings) {
  if (!settings.has("constraints")) {
    throw InputError(
        "--constraints is required, or the cards alone: playout dimension 'G|G' 'exactly 2 white'");
  }
  DealQuestion question{dimension_rules(settings)};
  settings.read("constraints",
                [&](std::string_view text) { add_cards(text, cards_allowed(settings), question); });
  if (settings.has("board")) {
    question.board = settings.read(
        "board", [&](std::string_view text) { return parse_board(text, question.rules); });
  }
  return question;
}

/// Writing the drawing replaces the file. So this follows a link, and refuses a pipe or a device.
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

/// Writes the answer, or with `all` every best board. Returns the counts if an option needs them.
std::optional<BoardCounts> write_solutions(const DealQuestion& question, const Solution& answer,
                                           const Settings& settings, const Driver& driver,
                                           Results& results) {
  std::optional<BoardCounts> counts;
  if (settings.is_on("count") || settings.is_on("explain") || settings.is_on("all")) {
    counts.emplace(question);
  }
  Table& table = results.table("solutions", with_count_columns(solution_columns(), settings), 0);
  Row count_cells;
  std::string line_end = score_line(answer.score);
  if (settings.is_on("count")) {
    count_cells = counts->cells();
    line_end += fmt::format(" best_boards={} perfect_boards={}", counts->best, counts->perfect);
  }
  const auto add_row = [&](const dimension::Board& board) {
    Row row = solution_row(question.deal, {board, answer.score});
    append_all(row, count_cells);
    table.add(row);
  };

  if (!settings.is_on("all")) {
    add_row(answer.board);
    results.show((question.board ? "" : to_string(answer.board) + " ") + line_end + "\n");
    return counts;
  }
  table.expect(counts->best);
  for_each_best_board(question.deal, answer.score, question.rules, [&](const auto& board) {
    driver.cancellation().throw_if_requested();
    if (table.is_kept()) {
      add_row(board);
    } else {
      results.stream(fmt::format("{} {}\n", to_string(board), line_end));
    }
  });
  return counts;
}

/// Draws the stack and lists its cards. With `counts`, it gives those and the conflicts too.
void show_stack(const DealQuestion& question, const Solution& answer,
                const std::optional<BoardCounts>& counts, const Results& results) {
  std::string text = explain_cards(answer.board, question.deal, question.rules);
  if (counts) text += explain_deal(question.deal, question.rules, counts->best, counts->perfect);
  if (question.board) text += "\n" + compare_with_best(answer.score, question.deal, question.rules);
  if (results.is_terminal()) {
    text = draw_with_names(answer.board, results.may_use_colour()) + "\n" + fit_to_terminal(text);
  } else {
    text = draw_with_letters(answer.board) + "\n" + text;
  }
  results.show("\n" + text);
}

Job prepare_solve(const Settings& settings, Environment& environment) {
  if (settings.has("input")) return prepare_deals_file(settings, environment);
  const DealQuestion question = question_in_options(settings);
  if (question.board && settings.is_on("all")) {
    settings.refuse("all", "lists the best boards, and --board scores one; leave one of them out");
  }
  const std::filesystem::path svg = settings.has("svg") ? svg_path(settings) : "";

  const auto run = [=, &log = environment.log()](Driver& driver, Results& results) {
    const Rules rules = question.rules;
    const Solution answer = question.answer();
    const auto counts = write_solutions(question, answer, settings, driver, results);
    if (settings.is_on("explain")) {
      show_stack(question, answer, counts, results);
    } else if (results.is_terminal() && !settings.is_on("all")) {
      show_stack(question, answer, std::nullopt, results);
    }
    if (!svg.empty()) {
      const std::string name = results.grid_name(svg.stem()) + svg.extension().string();
      write_whole_file(svg.parent_path() / name, stack_svg(answer.board, question.deal, rules));
    }
    if (const auto warning = wording_warning(question)) log.warning(*warning);
    if (!settings.given("rules"))
      mention_published_rules(question, answer, settings.is_on("all"), driver, log);
  };
  return {"1 deal", run, count_columns(settings)};
}

/// The card's letters, or its printed wording if the typed words say more than the letters do.
std::string canonical_card(std::string_view text) {
  // `add_cards` checks later that the deck has the card, because that depends on another option.
  const auto [card, needs_partner, rules] = read_card(text, CardsAllowed::kAny);
  if (!needs_partner && !rules) return to_string(card);
  return in_words(card, rules.value_or(Rules::kClassic), needs_partner);
}

Option constraints_option() {
  return {.name = "constraints",
          .help = "the cards dealt, in letters or words; `playout dimension cards` lists them",
          .type = dimension_cards_type(canonical_card),
          .effect = Effect::kRows,
          .traits = kPositional,
          .aliases = {"c", "constraint"}};
}

}  // namespace

StudyKind dimension_solve() {
  Option rules = dimension_rules_option();
  rules.traits = kOverrulesInput;
  return {
      .name = "dimension.solve",
      .summary = "Find the best stack for a deal, or score yours",
      .example = "playout dimension 'green touches green' 'exactly 2 white' 'B/*' 'KxO'",
      .options =
          {
              constraints_option(),
              {.name = "board",
               .help = "score this stack: the colours of the centre, ring, middle and top, as "
                       "names or as the letters K (black) W B G O, with . for an empty place",
               .type = text_type("BOARD", [](std::string_view text) { return std::string(text); }),
               .effect = Effect::kRows,
               .aliases = {"b"}},
              input_option("deals"),
              encoding_option(),
              header_line_option(),
              column_option(),
              rules,
              {"any_card", "allow cards that the deck lacks, such as KB, W>K or KW=5",
               switch_type(), kNoDefault, Effect::kRows},
              {"count", "count the best boards, and the boards that meet every card", switch_type(),
               kNoDefault, Effect::kRows},
              {"all", "list every best board", switch_type(), kNoDefault, Effect::kRows},
              {"explain",
               "draw the stack, say which cards it meets, and list the cards that conflict",
               switch_type(), kNoDefault, Effect::kRows},
              {"svg", "draw the stack in this file", output_path_type(), kNoDefault, Effect::kRows},
          },
      .tables = {"solutions"},
      .prepare = prepare_solve,
      .is_default = true,
      .figure_data = tray_json()};
}

}  // namespace playout
