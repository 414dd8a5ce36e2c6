#include <fmt/core.h>

#include "base/text.hpp"
#include "base/whole_file.hpp"
#include "experiments/sevens/options.hpp"
#include "experiments/sevens/studies.hpp"
#include "experiments/sevens/training.hpp"
#include "experiments/table/text_table.hpp"
#include "sim/sevens/strategies/learned.hpp"

namespace playout {
namespace {

/// With this many games in a round, a gradient's fixed-point sum still can't overflow.
constexpr std::uint64_t kMostTrainingGames = 1'000'000'000'000;
constexpr std::uint64_t kMostRounds = 10'000;
constexpr std::uint64_t kRoundsShown = 20;

OptionType start_type() {
  const auto parse = [](std::string_view text, const ParseContext& context) {
    const std::string word = lower_case(trim(text));
    if (word == "blank") return Value{word};
    if (word == "learned" || word.ends_with(".policy")) {
      return strategy_value({parse_strategy_name(text, context)});
    }
    throw InputError(quote(text) + " is not blank, learned or a FILE.policy");
  };
  return {.placeholder = "blank|learned|FILE.policy", .parse = parse};
}

sevens::Policy starting_policy(const Settings& settings) {
  if (settings.text("start") == "blank") return {};
  const StrategyName start = strategy_names(settings, "start").front();
  const auto* const policy = std::get_if<sevens::Policy>(&start.source);
  return policy != nullptr ? *policy : sevens::learned_policy();
}

void train(const Settings& settings, Environment& environment, Driver& driver, Results& results) {
  const std::string name = results.grid_name("trained") + ".policy";
  const std::string path = results.file(name);

  const std::uint64_t games = settings.count("games");
  const std::uint64_t rounds = settings.count("rounds");
  const double confidence = settings.number("confidence");
  Training training(trial_from(settings, bot_options_from(settings, environment, &results)),
                    starting_policy(settings));
  Table& curve = results.table("curve",
                               {"round", "games_trained", "games", "wins", "win_rate", "ci_low",
                                "ci_high", "explorer_rate", "policy"},
                               0);
  std::vector<Row> shown;
  std::uint64_t trained = 0;
  for (std::uint64_t done = 0; done < rounds; ++done) {
    // The step shrinks to nothing, so that the last rounds average out the noise of the others.
    const double step =
        settings.number("step") * static_cast<double>(rounds - done) / static_cast<double>(rounds);
    const Training::Round round =
        training.improve(driver, (games - trained) / (rounds - done), step);
    const Estimate rate = estimate_rate(round.wins, round.games, confidence);
    curve.add({done + 1, trained, round.games, round.wins, rate.value, rate.low, rate.high,
               estimate_rate(round.explorer_wins, round.games, confidence).value, name});
    if (done % ((rounds - 1) / kRoundsShown + 1) == 0 || done + 1 == rounds) {
      shown.push_back({done + 1, trained, rate.value, rate.low, rate.high});
    }
    trained += round.games;
  }

  if (!path.empty()) write_whole_file(path, to_string(training.policy()));
  results.show(draw_table({"round", "games_trained", as_percent("win_rate"), as_percent("ci_low"),
                           as_percent("ci_high")},
                          shown));
  results.finding("The policy is in " + path + "; give that path wherever a strategy is named.");
}

Job prepare_train(const Settings& settings, Environment& environment) {
  if (settings.count("games") < settings.count("rounds")) {
    settings.refuse("games", fmt::format("{} rounds need at least as many games; lower rounds",
                                         settings.count("rounds")));
  }
  trial_from(settings, bot_options_from(settings, environment));
  if (!environment.has_folder()) {
    throw InputError("the policy needs a folder to be written to; add --out DIR");
  }
  return {with_commas(settings.count("games")) + " deals, each played twice",
          std::bind_front(train, settings, std::ref(environment))};
}

}  // namespace

StudyKind sevens_train() {
  return {.name = "sevens.train",
          .summary = "Learn a card-ranking policy against chosen opponents",
          .example = "playout sevens train --opponents lanes --games 1e7 --out mine",
          .options = with_bot_options(with_rule_options({
              opponents_option(),
              {"games", "deals to learn from, in all", count_type(1, kMostTrainingGames), "10M"},
              {"rounds", "times that the policy is changed", count_type(1, kMostRounds), "100"},
              {"step", "how far the first round moves a weight, in log-odds", number_type(0, 10),
               "0.5"},
              {"start", "the policy to improve", start_type(), "blank"},
              confidence_option(),
              engine_option(),
              seed_option(),
          })),
          .tables = {"curve"},
          .prepare = prepare_train,
          .label_values = label_strategies};
}

}  // namespace playout
