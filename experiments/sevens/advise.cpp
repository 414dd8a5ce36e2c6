#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/compare/score_columns.hpp"
#include "experiments/sevens/game.hpp"
#include "experiments/sevens/move_odds.hpp"
#include "experiments/sevens/studies.hpp"
#include "sim/sevens/lookahead/reported_position.hpp"
#include "sim/sevens/notation.hpp"
#include "sim/sevens/strategies/learned.hpp"
#include "sim/sevens/strategies/search.hpp"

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
  if (settings.has("moves") && settings.has("table") && !rules_from(settings).has_pass_limit()) {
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

void tabulate_advice(const Settings& settings, const MoveOdds& odds, const Milestone& end,
                     Results& results) {
  const ScoreColumns score(sevens_scoring(rules_from(settings)), settings, results);
  const std::uint64_t samples = end.items * kMostSamples;
  const Scores scores = odds.scores(end.tally);
  const std::vector<sevens::Move> moves = odds.moves();
  const auto name = [&](std::size_t move) { return sevens::to_string(moves[move]); };
  const std::vector<std::size_t> order = scores.ranked(moves.size());

  constexpr ScoreColumns::Parts kParts{.std_error = true};
  Table& table = results.table(
      "advice",
      score.columns({"card", hidden("samples")}, kParts,
                    {score.column("loss"), score.column("loss_low"), score.column("loss_high")}));
  const std::size_t best = order.front();
  std::vector<std::string> rivals;
  for (const std::size_t move : order) {
    const Estimate loss = odds.loss(end.tally, best, move, score.confidence);
    if (move != best && loss.low <= 0) rivals.push_back(name(move));
    table.add(score.row({name(move), samples}, odds.score(end.tally, move), kParts,
                        {loss.value, loss.low, loss.high}));
  }
  const std::string opponents = settings.at("opponents").label();
  results.finding(
      fmt::format("{}: it {} against {}{}.", moves[best] ? "Play " + name(best) : "Pass",
                  score.outcome(scores.of(best).objective.mean()),
                  opponents == "random" ? "random players" : opponents,
                  rivals.empty() ? "" : ", and " + join(rivals, " or ") + " may be as good"));
}

std::vector<sevens::Strategy> model_from(const Settings& settings, Environment& environment) {
  const SevensRoster roster(settings, environment);
  const std::vector<StrategyName> names = roster.opponents();
  return at_place(settings.at("opponents").place, [&] { return roster.maker().make_model(names); });
}

void advise(const Settings& settings, Environment& environment, Driver& driver, Results& results) {
  const sevens::ReportedPosition position = position_from(settings);
  const sevens::View view = view_from(position);
  const std::vector<sevens::Strategy> opponents = model_from(settings, environment);
  MoveOdds odds(view, *sevens::learned(view.rules).ranking(), model_of(opponents),
                settings.count("seed"), MoveOdds::kFullPlanning);
  odds.measure_correlation();
  const auto count = [&](Chunk& chunk) { odds.count(chunk.begin, chunk.end, chunk.tally); };
  const Work work{.items = rounds_from(settings),
                  .unit = "samples",
                  .units_per_item = kMostSamples,
                  .make_worker = [&] { return count; },
                  .name = work_name_for(model_of(opponents))};
  tabulate_advice(settings, odds, driver.run(work).back(), results);
  const bool knows_sizes = position.table.empty() && view.rules.moves_tell_table();
  if (!knows_sizes && position.hand_sizes.empty() && view.rules.players > 2) {
    results.finding(fmt::format(
        "The other hands are taken to be of even size; {} more.",
        view.rules.moves_tell_table() ? "hand_sizes or moves tell" : "hand_sizes tells"));
  }
}

Job prepare_advise(const Settings& settings, Environment& environment) {
  model_from(settings, environment);
  view_from(position_from(settings));
  return {with_commas(rounds_from(settings) * kMostSamples) + " samples",
          std::bind_front(advise, settings, std::ref(environment))};
}

}  // namespace

StudyKind sevens_advise() {
  return {
      .name = "sevens.advise",
      .summary = "Estimate each playable card's chance of winning, in a real game",
      .example =
          "playout sevens advise --hand '3C 6C 9C KC 2D 7D QD 4H 6H JH AS 5S 8S' "
          "--moves '7H 7S pass'",
      .options = with_sevens_options({
          {"hand", "your cards", cards_type(), kNoDefault, Effect::kResults, kRequired},
          {"moves", "every turn from the first up to yours, such as '7H pass 8H'", moves_type()},
          {"table", "in place of moves, the cards on the table, such as '5H-9H 6S-8S 7D'",
           cards_type()},
          {"hand_sizes", "the cards that the others have left, in playing order after you",
           list_type(count_type(0, sevens::kCards / sevens::kFewestPlayers))},
          {"samples", "deals of the hidden cards to play each move out on",
           count_type(1, kMostGames), "1M", Effect::kExtent},
          {"opponents",
           "how the others play: random or a card ranking, or one for each, joined by +",
           opponents_type(sevens_names()), "random"},
          confidence_option(),
          seed_option(),
      }),
      .tables = {"advice"},
      .prepare = prepare_advise,
      .label_values = label_strategies,
      .contents = {learned_weights()}};
}

}  // namespace playout
