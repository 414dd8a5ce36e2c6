
#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/sevens/move_odds.hpp"
#include "experiments/sevens/options.hpp"
#include "experiments/sevens/studies.hpp"
#include "experiments/table/text_table.hpp"
#include "sim/sevens/lookahead/reported_position.hpp"
#include "sim/sevens/notation.hpp"
#include "sim/sevens/strategies/learned.hpp"

namespace playout {
namespace {

using sevens::kMostSamples;

OptionType cards_type() {
  return pieces_type(
      text_type("CARDS", [](auto text) { return to_string(sevens::parse_cards(text)); }));
}

OptionType moves_type() {
  return pieces_type(
      text_type("MOVES", [](auto text) { return sevens::to_string(sevens::parse_moves(text)); }));
}

sevens::ReportedPosition position_from(const Settings& settings) {
  if (settings.has("moves") && settings.has("table")) {
    settings.refuse("table", "the moves give the table; leave one of them out");
  }
  const sevens::Rules rules = rules_from(settings);
  const auto whole = [&](std::string_view key) { return join(settings.list(key), " "); };
  sevens::ReportedPosition position{rules, sevens::parse_cards(whole("hand"), rules)};
  if (settings.has("moves")) position.moves = sevens::parse_moves(whole("moves"), rules);
  if (settings.has("table")) position.table = sevens::parse_cards(whole("table"), rules);
  if (settings.has("hand_sizes")) {
    for (const std::string& size : settings.list("hand_sizes")) {
      position.hand_sizes.push_back(std::stoi(size));
    }
  }
  return position;
}

std::uint64_t rounds_from(const Settings& settings) {
  return (settings.count("samples") + kMostSamples - 1) / kMostSamples;
}

void tabulate_advice(const MoveOdds& odds, const Milestone& end, double confidence,
                     Results& results) {
  const std::uint64_t samples = end.items * kMostSamples;
  const std::vector<std::uint64_t>& counts = end.tally.counts;
  const std::vector<sevens::Move> moves = odds.moves();
  const auto name = [&](std::size_t move) { return sevens::to_string({&moves[move], 1}); };
  const std::vector<std::size_t> order = odds.order(counts);

  Table& table = results.table(
      "advice", {"card", hidden("samples"), hidden("wins"), as_percent("win_rate"),
                 hidden("std_error"), as_percent("ci_low"), as_percent("ci_high"),
                 as_percent("loss"), as_percent("loss_low"), as_percent("loss_high")});
  const std::size_t best = order.front();
  std::vector<std::string> rivals;
  for (const std::size_t move : order) {
    const Estimate rate = estimate_rate(odds.wins(counts, move), samples, confidence);
    Estimate loss;
    if (move != best) {
      loss = estimate_difference(odds.pair(counts, samples, best, move), confidence);
      if (loss.low <= 0) rivals.push_back(name(move));
    }
    table.add({name(move), samples, odds.wins(counts, move), rate.value, rate.std_error, rate.low,
               rate.high, loss.value, loss.low, loss.high});
  }
  results.finding(fmt::format(
      "{}: it wins {} against random players{}.", moves[best] ? "Play " + name(best) : "Pass",
      percent(estimate_rate(odds.wins(counts, best), samples, confidence).value),
      rivals.empty() ? "" : ", and " + join(rivals, " or ") + " may be as good"));
}

void advise(const Settings& settings, Driver& driver, Results& results) {
  const sevens::ReportedPosition position = position_from(settings);
  const sevens::View view = view_from(position);
  const MoveOdds odds(view, *sevens::learned(view.rules).ranking(), settings.count("seed"),
                      MoveOdds::kFullPlanning);
  const auto count = [&](Chunk& chunk) { odds.count(chunk.begin, chunk.end, chunk.tally.counts); };
  const Work work{.items = rounds_from(settings),
                  .unit = "samples",
                  .units_per_item = kMostSamples,
                  .empty = {odds.no_counts()},
                  .make_worker = [&] { return count; }};
  tabulate_advice(odds, driver.run(work).back(), settings.number("confidence"), results);
  if (!position.table.empty() && position.hand_sizes.empty() && view.rules.players > 2) {
    results.finding("The other hands are taken to be of even size; hand_sizes or moves tell more.");
  }
}

Job prepare_advise(const Settings& settings, Environment& /*environment*/) {
  view_from(position_from(settings));
  return {with_commas(rounds_from(settings) * kMostSamples) + " samples",
          std::bind_front(advise, settings)};
}

}  // namespace

StudyKind sevens_advise() {
  return {
      .name = "sevens.advise",
      .summary = "Estimate each playable card's chance of winning, in a real game",
      .example =
          "playout sevens advise --hand '3C 6C 9C KC 2D 7D QD 4H 6H JH AS 5S 8S' "
          "--moves '7H 7S pass'",
      .options = with_rule_options({
          {"hand", "your cards", cards_type(), kNoDefault, Effect::kResults, kRequired},
          {"moves", "every turn from the first up to yours, such as '7H pass 8H'", moves_type()},
          {"table", "in place of moves, the cards on the table", cards_type()},
          {"hand_sizes", "the cards that the others have left, in playing order after you",
           list_type(count_type(1, sevens::kCards / sevens::kFewestPlayers))},
          {"samples", "deals of the hidden cards to play each move out on",
           count_type(1, kMostGames), "1M", Effect::kExtent},
          confidence_option(),
          seed_option(),
      }),
      .tables = {"advice"},
      .prepare = prepare_advise,
      .contents = contents_of(sevens::find_built_in("learned"))};
}

}  // namespace playout
