#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/bots/bot_options.hpp"
#include "experiments/bots/native_names.hpp"
#include "experiments/output/terminal_table.hpp"
#include "experiments/studies/sevens_options.hpp"
#include "experiments/studies/sevens_training.hpp"
#include "experiments/studies/study.hpp"
#include "sim/sevens/strategies/learned.hpp"

namespace playout {
namespace {

using enum Look;

/// With this many games in a round, a gradient's fixed-point sum still can't overflow.
constexpr std::uint64_t kMostTrainingGames = 1'000'000'000'000;
constexpr std::uint64_t kMostRounds = 10'000;
constexpr std::uint64_t kRoundsShown = 20;

Type start_type() {
  return {.placeholder = "blank|learned|FILE.policy",
          .standardise =
              [](std::string_view text, const std::string& folder) {
                if (names_policy(text)) return standard_native_name(text, folder);
                std::string word = lower_case(trim(text));
                if (word == "blank" || word == "learned") return word;
                throw InputError(quote(text) + " is not blank, learned or a FILE.policy");
              },
          .input_files =
              [](const std::string& start) {
                return names_policy(start) ? std::vector{start} : std::vector<std::string>{};
              }};
}

sevens::Policy starting_policy(const std::string& start) {
  if (names_policy(start)) return read_policy(start);
  return start == "learned" ? sevens::learned_policy() : sevens::Policy{};
}

void train(const Settings& settings, Driver& driver, Results& results) {
  const std::string name = results.grid_name("trained") + ".policy";
  const std::string path = results.file(name);
  if (!results.has_folder()) {
    throw InputError("the policy needs a folder to be written to; add --out DIR");
  }

  const std::uint64_t games = settings.count("games");
  const std::uint64_t rounds = settings.count("rounds");
  const double confidence = settings.number("confidence");
  Training training(opposition_from(settings, &results), starting_policy(settings.text("start")));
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
  results.show(draw_table({"round",
                           "games_trained",
                           {"win_rate", kPercent},
                           {"ci_low", kPercent},
                           {"ci_high", kPercent}},
                          shown));
  results.finding("The policy is in " + path + "; give that path wherever a strategy is named.");
}

Job prepare(const Settings& settings) {
  if (settings.count("games") < settings.count("rounds")) {
    settings.refuse("games", fmt::format("{} rounds need at least as many games; lower rounds",
                                         settings.count("rounds")));
  }
  opposition_from(settings);
  return {with_commas(settings.count("games")) + " deals, each played twice",
          std::bind_front(train, settings)};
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
          .prepare = prepare};
}

}  // namespace playout
