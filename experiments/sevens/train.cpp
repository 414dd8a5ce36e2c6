#include <filesystem>

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/whole_file.hpp"
#include "experiments/compare/score_columns.hpp"
#include "experiments/sevens/game.hpp"
#include "experiments/sevens/studies.hpp"
#include "experiments/sevens/training.hpp"
#include "experiments/table/text_table.hpp"
#include "sim/sevens/strategies/learned.hpp"

namespace playout {
namespace {

/// Even with this many games in one round, a gradient's fixed-point sum can't overflow.
constexpr std::uint64_t kMostTrainingGames = 1'000'000'000'000;
constexpr std::uint64_t kMostRounds = 10'000;
constexpr std::uint64_t kRoundsShown = 20;

OptionType start_type() {
  const auto parse = [](std::string_view text, const ParseContext& context) {
    const std::string word = lower_case(trim(text));
    if (word == "blank") return Value{word};
    if (word == "learned" || word.ends_with(".policy") || word.starts_with("study:")) {
      return strategy_value({sevens_names().parse(text, context)});
    }
    throw InputError(quote(text) + " is not blank, learned, a FILE.policy or study:NAME");
  };
  return {.placeholder = "blank|learned|FILE.policy|study:NAME", .parse = parse};
}

sevens::Policy starting_policy(const Settings& settings, const Roster& roster) {
  if (settings.text("start") == "blank") return {};
  if (settings.text("start") == "learned") return sevens::learned_policy();
  const StrategyName start = roster.named("start").front();
  if (start.as<PolicyFile>() == nullptr || !start.parameters.empty()) {
    settings.refuse("start", quote(start.label) + " is not a trained policy");
  }
  return start.as<PolicyFile>()->policy;
}

void train(const Settings& settings, Environment& environment, Driver& driver, Results& results) {
  const std::string name = results.grid_name("trained") + ".policy";
  const std::string path = results.file(name);

  const std::uint64_t games = settings.count("games");
  const std::uint64_t rounds = settings.count("rounds");
  const ScoreColumns columns(sevens_scoring(rules_from(settings)), settings, results);
  const SevensRoster roster(settings, environment, &results);
  Training training(roster.trial({}), starting_policy(settings, roster));
  Table& curve = results.table(
      "curve",
      columns.columns({"round", "games_trained", "games"}, {}, {"explorer_rate", "policy"}), 0);
  std::vector<Row> shown;
  std::uint64_t trained = 0;
  for (std::uint64_t done = 0; done < rounds; ++done) {
    // The step shrinks to zero, so that the last rounds average out the noise of the earlier
    // rounds.
    const double step =
        settings.number("step") * static_cast<double>(rounds - done) / static_cast<double>(rounds);
    const Training::Round round =
        training.improve(driver, (games - trained) / (rounds - done), step);
    curve.add(columns.row({done + 1, trained, round.policy.win.games}, round.policy, {},
                          {round.explorer_rate, name}));
    if (done % ((rounds - 1) / kRoundsShown + 1) == 0 || done + 1 == rounds) {
      shown.push_back(columns.row({done + 1, trained}, round.policy, {}));
    }
    trained += round.policy.win.games;
  }

  if (!path.empty()) {
    write_whole_file(path, to_string(training.policy()));
    results.publish({std::filesystem::absolute(path), to_string(training.policy())});
  }
  results.show(draw_table(columns.columns({"round", "games_trained"}, {}), shown));
  results.finding("The policy is in " + path + "; give that path wherever a strategy is named.");
}

Job prepare_train(const Settings& settings, Environment& environment) {
  if (settings.count("games") < settings.count("rounds")) {
    settings.refuse("games", fmt::format("{} rounds need at least as many games; lower rounds",
                                         settings.count("rounds")));
  }
  const SevensRoster roster(settings, environment);
  roster.trial({});
  const sevens::Policy start = starting_policy(settings, roster);
  if (!environment.has_folder()) {
    throw InputError("the policy needs a folder to be written to; add --out DIR");
  }
  return {.size = with_commas(settings.count("games")) + " deals, each played twice",
          .run = std::bind_front(train, settings, std::ref(environment)),
          .stand_in = Product{"trained.policy", to_string(start)}};
}

}  // namespace

StudyKind sevens_train() {
  return {.name = "sevens.train",
          .summary = "Learn a card-ranking policy against chosen opponents",
          .example = "playout sevens train --opponents lanes --games 1e7 --out mine",
          .options = with_sevens_options({
              opponents_option(sevens_names()),
              {"games", "total deals to learn from", count_type(1, kMostTrainingGames), "10M"},
              {"rounds", "times that the policy is changed", count_type(1, kMostRounds), "100"},
              {"step", "how far the first round moves a weight, in log-odds", number_type(0, 10),
               "0.5"},
              {"start", "the policy to improve", start_type(), "blank"},
              confidence_option(),
              engine_option(),
              seed_option(),
          }),
          .tables = {"curve"},
          .prepare = prepare_train,
          .label_values = label_strategies};
}

}  // namespace playout
