#include "experiments/studies/sevens_options.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/bots/strategy_names.hpp"
#include "sim/sevens/notation.hpp"
#include "sim/sevens/vector_engine.hpp"

namespace playout {
namespace {

using sevens::Card;
using sevens::Opening;

std::string standard_opening(std::string_view text) {
  if (lower_case(trim(text)) == "any") return "any";
  try {
    const Card card = sevens::parse_card(text);
    if (card.value() == sevens::kSeven) return to_string(card);
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the error below says more
  }
  throw InputError(quote(text) + " is not an opening; " +
                   suggest(text, {"any", "7C", "7D", "7H", "7S"}));
}

const std::vector<std::string>& checked_contestants(const Settings& settings,
                                                    std::string_view key) {
  const std::vector<std::string>& names = settings.list(key);
  if (names.empty() || names.size() > kMostStrategies) {
    settings.refuse(
        key, fmt::format("lists {} strategies; expected 1 to {}", names.size(), kMostStrategies));
  }
  for (const std::string& name : names) {
    if (std::ranges::count(names, name) > 1) settings.refuse(key, quote(name) + " is listed twice");
  }
  return names;
}

std::vector<sevens::Strategy> make_all(const Settings& settings,
                                       const std::vector<std::string>& names,
                                       const Results* results) {
  const BotOptions bots = bot_options_from(settings, results);
  std::vector<sevens::Strategy> strategies;
  for (const std::string& name : names) {
    strategies.push_back(make_strategy(name, rules_from(settings), bots));
    const std::string& engine = settings.text("engine");
    if ((engine == "vector" || engine == "gpu") &&
        !sevens::VectorEngine::can_play(strategies.back())) {
      settings.refuse("engine",
                      fmt::format("the {} engine can't run {}; use auto", engine, quote(name)));
    }
  }
  return strategies;
}

int players_from(const Settings& settings) {
  const int players = settings.integer("players");
  if (!settings.has("deal")) return players;
  const auto hands = static_cast<int>(sevens::parse_deal(settings.text("deal")).size());
  // The default may stand, since run.toml writes it out.
  if (players != hands && players != sevens::Rules().players) {
    settings.refuse("players", fmt::format("the deal has {} hands; leave players out", hands));
  }
  return hands;
}

}  // namespace

Option opponents_option() {
  return {.name = "opponents",
          .help =
              "one strategy for all other seats, or random+lanes+first, seat by seat after the "
              "contestant",
          .type = opponents_type(),
          .fallback = "random"};
}

Option engine_option() {
  return {
      .name = "engine",
      .help = "what plays the games; results are the same, and auto is vector wherever it applies",
      .type = choice_type({"auto", "scalar", "vector"}),
      .fallback = "auto",
      .effect = Effect::kSpeed};
}

Option deal_option(std::string help) {
  return {"deal", std::move(help), text_type("HAND/HAND/...", [](std::string_view text) {
            return sevens::to_string(sevens::parse_deal(text));
          })};
}

std::vector<Option> with_rule_options(std::vector<Option> options) {
  options.push_back({"players", "players at the table, 2 to 8",
                     count_type(sevens::kFewestPlayers, sevens::kMostPlayers), "4"});
  options.push_back({"opening", "the seven that must open, or any, when the 2 of clubs starts",
                     text_type("any|7C|7D|7H|7S", standard_opening), "any"});
  options.push_back({"passes", "times in a game that a player may pass although able to play",
                     count_type(0, sevens::kMostFreePasses), "0"});
  options.push_back({"ace", "whether the ace comes before the 2 or after the king",
                     choice_type({"low", "high"}), "low"});
  return options;
}

sevens::Rules rules_from(const Settings& settings) {
  const std::string& opening = settings.text("opening");
  return {.players = players_from(settings),
          .opening = opening == "any" ? Opening::kAny
                                      : static_cast<Opening>(sevens::parse_card(opening).suit()),
          .free_passes = settings.integer("passes"),
          .ace_high = settings.text("ace") == "high"};
}

SeatedDeal deal_from(const Settings& settings) {
  const sevens::Rules rules = rules_from(settings);
  const std::vector<sevens::CardSet> typed = sevens::parse_deal(settings.text("deal"), rules);
  SeatedDeal deal;
  while (!typed[deal.first_hand].contains(rules.starting_card())) ++deal.first_hand;
  for (int seat = 0; seat < rules.players; ++seat) {
    deal.hands[seat] = typed[(deal.first_hand + seat) % rules.players];
  }
  return deal;
}

std::vector<std::string> opponent_names_from(const Settings& settings) {
  const int players = rules_from(settings).players;
  std::vector<std::string> names = opponent_names(settings.text("opponents"));
  const auto seats = static_cast<std::size_t>(players - 1);
  if (names.size() == 1) names.resize(seats, std::string(names.front()));
  if (names.size() != seats) {
    settings.refuse("opponents", fmt::format("names {} strategies, but {} players leave {} other "
                                             "seats; name one for all, or one for each",
                                             names.size(), players, seats));
  }
  return names;
}

std::vector<sevens::Strategy> strategies_from(const Settings& settings, std::string_view key,
                                              const Results* results) {
  return make_all(settings, checked_contestants(settings, key), results);
}

Trial empty_trial_from(const Settings& settings) {
  Trial trial{.rules = rules_from(settings), .seed = settings.count("seed")};
  const std::string& engine = settings.text("engine");
  if (engine == "scalar") trial.engine = EngineChoice::kScalar;
  if (settings.has("deal")) {
    if (engine != "auto" && engine != "scalar") {
      settings.refuse("engine", "only the scalar engine plays a fixed deal; use auto");
    }
    trial.hands = deal_from(settings).hands;
  }
  return trial;
}

Trial opposition_from(const Settings& settings, const Results* results) {
  Trial trial = empty_trial_from(settings);
  trial.opponents = make_all(settings, opponent_names_from(settings), results);
  return trial;
}

Trial trial_from(const Settings& settings, std::string_view key, const Results* results) {
  Trial trial = opposition_from(settings, results);
  trial.contestants = strategies_from(settings, key, results);
  return trial;
}

}  // namespace playout
