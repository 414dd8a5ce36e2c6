#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "experiments/compare/roster.hpp"
#include "experiments/compare/trial_tables.hpp"
#include "experiments/compare/vary.hpp"
#include "experiments/process/child.hpp"
#include "experiments/stats/cma_es.hpp"

namespace playout {
namespace {

/// This is more than CMA-ES usually has. Scores are noisy, and more candidates average out more of
/// the noise.
constexpr std::size_t kCandidates = 16;
constexpr std::uint64_t kMostGenerations = 10'000;

/// How the games are divided. A tenth of them compare the result with the start, and the rest go to
/// the search.
struct Budget {
  explicit Budget(const Settings& settings)
      : generations(settings.count("generations")),
        final_deals(settings.count("games") / 10 / 2),
        deals((settings.count("games") - 2 * final_deals) / generations / (kCandidates + 1)) {}

  std::uint64_t games_in(std::uint64_t searched) const {
    return searched * deals * (kCandidates + 1);
  }

  std::uint64_t generations;
  std::uint64_t final_deals;
  /// The deals in one generation. Every candidate plays them, and so does the centre.
  std::uint64_t deals;
};

/// Maps each point of the unit cube, in which CMA-ES searches, to a strategy whose parameters are
/// within the ranges.
class SearchSpace {
 public:
  SearchSpace(const Settings& settings, const Roster& roster)
      : ranges_(ranges_to_search(settings)), start_(roster.named("strategy").front()) {
    if (ranges_.empty()) settings.refuse("vary", "names no parameter; write greed=0..2");
    const ParameterList all = roster.game().describe(start_).parameters;
    for (const auto& [name, low, high, is_log] : ranges_) {
      roster.require_parameter(name, {start_});
      const Parameter& parameter =
          parameters_.emplace_back(*std::ranges::find(all, name, &Parameter::name));
      if (parameter.type == Parameter::Type::kText || parameter.type == Parameter::Type::kSwitch) {
        settings.refuse("vary",
                        quote(name) + " is not a number; try its values with `simulate --vary`");
      }
      if (parameter.type == Parameter::Type::kWhole && std::ceil(low) > high) {
        settings.refuse("vary",
                        quote(name) + " must be a whole number, but there is none in its range");
      }
    }
  }

  const StrategyName& start() const { return start_; }
  const std::vector<Parameter>& parameters() const { return parameters_; }
  const std::vector<ParameterRange>& ranges() const { return ranges_; }

  /// A parameter that has no value starts in the middle.
  CmaEs::Point start_point() const {
    CmaEs::Point point;
    for (const ParameterRange& range : ranges_) {
      const std::optional<double> value = read_number(start_text(point.size()));
      point.push_back(value ? range.fraction_of(*value) : 0.5);
    }
    return point;
  }

  /// The start, with a value written out for each tuned parameter, as the search's result would
  /// have.
  StrategyName start_as_result() const {
    StrategyName name = start_;
    for (std::size_t i = 0; i < ranges_.size(); ++i) {
      if (read_number(start_text(i))) name.set(ranges_[i].parameter, start_text(i));
    }
    return name;
  }

  StrategyName at(const CmaEs::Point& point) const {
    StrategyName name = start_;
    for (std::size_t i = 0; i < ranges_.size(); ++i) {
      name.set(ranges_[i].parameter, fmt::format("{}", value_at(i, point[i])));
    }
    if (name.label.ends_with(start_.parameters_text())) {
      name.label.resize(name.label.size() - start_.parameters_text().size());
    }
    name.label += name.parameters_text();
    return name;
  }

 private:
  const std::string& start_text(std::size_t i) const {
    const auto given = start_.parameters.find(ranges_[i].parameter);
    return given == start_.parameters.end() ? parameters_[i].default_value : given->second;
  }

  /// The value is rounded to about a thousandth of its range, so that it is short to type.
  double value_at(std::size_t i, double fraction) const {
    const auto& [name, low, high, is_log] = ranges_[i];
    const double value = ranges_[i].at(fraction);
    // Adding zero turns a negative zero into a plain one.
    if (parameters_[i].type == Parameter::Type::kWhole) {
      return std::clamp(std::round(value), std::ceil(low), std::floor(high)) + 0.0;
    }
    const double width = is_log ? value * std::min(1.0, std::log(high / low)) : high - low;
    const double decimals = std::clamp(3 - std::floor(std::log10(width)), 0.0, 300.0);
    // The result is parsed from text, because a double can't hold a high power of ten exactly.
    const double steps = std::round(value * std::pow(10, decimals));
    return std::clamp(parse_number(fmt::format("{:.0f}e-{}", steps, decimals)), low, high) + 0.0;
  }

  std::vector<ParameterRange> ranges_;
  StrategyName start_;
  std::vector<Parameter> parameters_;
};

/// Here `self` means the first contestant, which the other contestants try to beat. If each
/// candidate played against copies of itself, all would win equally often.
Trial trial_against_first(const Roster& roster, const std::vector<StrategyName>& contestants) {
  Trial trial = roster.trial(contestants);
  for (AnyStrategy& opponent : trial.opponents) {
    if (!opponent.has_value()) opponent = trial.contestants.front();
  }
  return trial;
}

/// Returns the last centre. A generation's centre is chosen before that generation's deals are
/// played, so the win rates in the table `curve` are unbiased.
StrategyName run_search(const Settings& settings, const SearchSpace& space, const Roster& roster,
                        Driver& driver, Results& results) {
  const Budget budget(settings);
  const ScoreColumns columns(roster.game().scoring(), settings, results);
  CmaEs search(space.start_point(), kCandidates, settings.count("seed"));
  for (std::uint64_t generation = 0; generation < budget.generations; ++generation) {
    const StrategyName centre = space.at(search.centre());
    std::vector<StrategyName> names = {centre};
    for (const CmaEs::Point& point : search.propose()) names.push_back(space.at(point));
    Trial trial = trial_against_first(roster, names);
    trial.first_game = kFirstPracticeGame + generation * budget.deals;
    const Milestone end = driver.run(trial_work(trial, budget.deals)).back();
    const Scores scores = trial.scores(end.tally);

    const ParameterColumns parameters({centre}, roster.game());
    results
        .table("curve",
               parameters.after(
                   columns.columns({"generation", "games_searched", "games"}, {}, {"spread"})),
               0)
        .add(parameters.after(columns.row({generation + 1, budget.games_in(generation), end.items},
                                          scores.of(0), {}, {search.spread()}),
                              0));
    search.learn(order_by(kCandidates,
                          [&](std::size_t i) { return columns.cost(scores.of(i + 1).objective); }));
  }
  return space.at(search.centre());
}

void tabulate_best(const SearchSpace& space, const StrategyName& best, Results& results) {
  constexpr Look kExact = Look::kExact;
  Table& table = results.table(
      "best",
      {"parameter", {"value", kExact}, {"start", kExact}, {"low", kExact}, {"high", kExact}});
  for (std::size_t i = 0; i < space.ranges().size(); ++i) {
    const Parameter& parameter = space.parameters()[i];
    table.add({parameter.name, cell_of(parameter.value_in(best)),
               cell_of(parameter.value_in(space.start())), space.ranges()[i].low,
               space.ranges()[i].high});
  }
}

void note_range_ends(const SearchSpace& space, const StrategyName& tuned, Results& results) {
  for (const ParameterRange& range : space.ranges()) {
    const double fraction = range.fraction_of(parse_number(tuned.parameters.at(range.parameter)));
    if (std::min(fraction, 1 - fraction) > 0.01) continue;
    results.finding(printable(range.parameter) +
                    " reached an end of its range; a wider range may give a better result.");
  }
}

/// Whether the interval shows that the `first` does better than the `second`.
bool is_better(const Scores& scores, const Scale& scale, std::size_t first, std::size_t second) {
  return scale.difference(scores.lead(first, second)).low > 0;
}

std::string judgement(const Settings& settings, const Scores& scores, const ScoreColumns& columns) {
  const Estimate change = columns.difference(scores.pair(1, 0));
  const auto value = [&](std::size_t i) { return columns.estimate(scores.of(i).objective).value; };
  const char* verdict = "no measurable gain";
  if (is_better(scores, columns, 1, 0)) verdict = "a gain";
  if (is_better(scores, columns, 0, 1)) verdict = "a loss";
  const std::string opponents = settings.at("opponents").label();
  return fmt::format(
      "On {} that the search never saw, the tuned strategy {} against {}, and its start {}: {}, "
      "with a difference of {} {}.",
      counted(scores.of(0).win.games, "deal"), columns.outcome(value(1)),
      opponents == "self" ? "the start" : opponents, columns.text(value(0)), verdict,
      columns.text(change.value), columns.interval(change));
}

void tune(const GameKind& kind, const Settings& settings, Environment& environment, Driver& driver,
          Results& results) {
  const Roster roster(kind, settings, environment, &results);
  const SearchSpace space(settings, roster);
  const StrategyName tuned = run_search(settings, space, roster, driver, results);

  const std::vector<StrategyName> both = {space.start(), tuned};
  const Trial trial = trial_against_first(roster, both);
  const Milestones milestones = driver.run(trial_work(trial, Budget(settings).final_deals));
  const Scores scores = trial.scores(milestones.back().tally);
  const ScoreColumns columns(trial.game->scoring(), settings, results);
  results.finding(judgement(settings, scores, columns));
  const bool keeps_start = is_better(scores, columns, 0, 1);
  const StrategyName best = keeps_start ? space.start_as_result() : tuned;
  tabulate_best(space, best, results);
  if (keeps_start) {
    results.finding(
        "The search ended at a worse strategy, so the start is kept. Narrower ranges around it may "
        "find a better one.");
  } else {
    note_range_ends(space, tuned, results);
  }
  const TrialTables tables(settings, both, roster.game(), trial, milestones, results);
  tables.summary("games");
  tables.pairs();
  results.finding("To play it: --strategy " + pasteable_word(best.canonical()));
  results.publish({best.canonical()});
}

Job prepare_tune(const GameKind& kind, const Settings& settings, Environment& environment) {
  const Budget budget(settings);
  if (budget.deals == 0 || budget.final_deals == 0) {
    settings.refuse("games",
                    fmt::format("too few for {} of {} strategies; raise it, or lower generations",
                                counted(budget.generations, "generation"), kCandidates + 1));
  }
  const Roster roster(kind, settings, environment);
  const SearchSpace space(settings, roster);
  roster.trial({space.start()});
  // To notice changed code at a resume, the run also records how the strategy plays with other
  // values. A parameter that starts at 0 could hide the change.
  if (environment.observations() != nullptr)
    roster.game().make(space.at(CmaEs::Point(space.ranges().size(), 0.618)));
  // This throws if an end of a range is outside the bounds of a built-in strategy's option.
  for (const double end : {0.0, 1.0}) space.at(CmaEs::Point(space.ranges().size(), end));
  const StrategyName centre = space.at(CmaEs(space.start_point(), kCandidates, 0).centre());
  return {with_commas(budget.games_in(budget.generations) + 2 * budget.final_deals) + " games",
          std::bind_front(tune, std::cref(kind), settings, std::ref(environment)),
          ParameterColumns({centre}, roster.game()).names(), Product{centre.canonical()}};
}

}  // namespace

StudyKind tune_study(const GameKind& game) {
  std::vector<Option> options = {
      {"strategy", "the strategy to tune, with the values to start from",
       strategy_type(*game.names), kNoDefault, Effect::kResults, kRequired},
      vary_ranges_option(),
      opponents_option(*game.names),
      {"games", "total games; a tenth of them compare the result with the start",
       count_type(1, kMostGames), "10M"},
      {"generations", "steps in the search", count_type(1, kMostGenerations), "25"},
  };
  return game.complete("tune",
                       {.summary = "Find the best values of a strategy's parameters",
                        .options = std::move(options),
                        .tables = {"best", "summary", "pairs", "curve"},
                        .prepare = std::bind_front(prepare_tune, game)},
                       game.tune);
}

}  // namespace playout
