#include "experiments/sevens/options.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/process/child.hpp"
#include "sim/sevens/notation.hpp"

namespace playout {
namespace {

using sevens::Card;
using sevens::Opening;

std::string canonical_opening(std::string_view text) {
  if (std::string word = lower_case(trim(text)); word == "any" || word == "laid") return word;
  try {
    const Card card = sevens::parse_card(text);
    if (card.value() == sevens::kSeven) return to_string(card);
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): the error below says more
  }
  throw InputError(quote(text) + " is not an opening; " +
                   suggest(text, {"any", "laid", "7C", "7D", "7H", "7S"}));
}

std::optional<std::string> players_in_deal(const Settings& settings) {
  if (!settings.has("deal")) return std::nullopt;
  std::string hands = std::to_string(sevens::parse_deal(settings.text("deal")).size());
  if (settings.text("players") != hands && settings.insists_on("players")) {
    settings.refuse("players", fmt::format("the deal has {} hands; leave players out", hands));
  }
  return hands;
}

std::string canonical_pass_limit(std::string_view text) {
  if (lower_case(trim(text)) == "none") return "none";
  return std::to_string(parse_count(text, 0, sevens::kMostFreePasses));
}

/// `option`, which the variants set as `by_variant` says, unless it is given another value.
Option set_by_variant(Option option, std::map<std::string, std::string> by_variant) {
  option.implied = [key = option.name, by_variant = std::move(by_variant)](
                       const Settings& settings) -> std::optional<std::string> {
    const auto own = by_variant.find(settings.text("variant"));
    if (own == by_variant.end() || !settings.at(key).is_at_default()) return std::nullopt;
    if (!settings.insists_on(key)) return own->second;
    settings.refuse(key, fmt::format("it is {} in {}; leave variant out, and give each rule",
                                     own->second, own->first));
  };
  return option;
}

std::string log_name(std::string label) {
  std::ranges::replace_if(
      label, [](unsigned char c) { return c < ' ' || c == '/' || c == '\\'; }, '_');
  return fmt::format("logs/{}.log", start_of(label, 100));
}

}  // namespace

Option opponents_option() {
  return {"opponents",
          "one strategy for all other seats, or random+lanes+first, seat by seat after the "
          "contestant; self plays as the contestant does",
          opponents_type(), "random"};
}

Option engine_option() {
  return {"engine",
          "what plays the games; results are the same, and auto is vector wherever it applies",
          choice_type({"auto", "scalar", "vector"}), "auto", Effect::kSpeed};
}

Option deal_option(std::string help) {
  return {"deal", std::move(help), text_type("HAND/HAND/...", [](std::string_view text) {
            return sevens::to_string(sevens::parse_deal(text));
          })};
}

std::vector<Option> with_rule_options(std::vector<Option> options) {
  options.push_back({.name = "players",
                     .help = "players at the table, 2 to 8",
                     .type = count_type(sevens::kFewestPlayers, sevens::kMostPlayers),
                     .default_value = "4",
                     .implied = players_in_deal});
  options.push_back(set_by_variant(
      {"opening",
       "the seven that must open; any, when the 2 of clubs starts; or laid, for all four",
       text_type("any|laid|7C|7D|7H|7S", canonical_opening), "any"},
      {{"shichinarabe", "laid"}, {"badam-satti", "7H"}}));
  options.push_back({"passes", "times in a game that a player may pass although able to play",
                     count_type(0, sevens::kMostFreePasses), "0"});
  options.push_back({"ace", "whether the ace comes before the 2 or after the king",
                     choice_type({"low", "high"}), "low"});
  options.push_back(
      set_by_variant({"pass_limit", "passes after which the next forced one puts a player out",
                      text_type("N|none", canonical_pass_limit), "none"},
                     {{"shichinarabe", "3"}}));
  options.push_back(
      set_by_variant({"objective", "what is compared: wins, or the fewest cards or pips left",
                      choice_type({"wins", "cards", "pips"}), "wins"},
                     {{"badam-satti", "pips"}}));
  options.push_back({"variant", "a country's game, which sets the rules above",
                     choice_type({"contest", "shichinarabe", "badam-satti"}), "contest"});
  return options;
}

sevens::Rules rules_from(const Settings& settings) {
  const std::string& opening = settings.text("opening");
  const std::string& objective = settings.text("objective");
  sevens::Rules rules{.players = settings.integer("players"),
                      .free_passes = settings.integer("passes"),
                      .ace_high = settings.text("ace") == "high"};
  if (opening != "any") {
    rules.opening = opening == "laid" ? Opening::kLaid
                                      : static_cast<Opening>(sevens::parse_card(opening).suit());
  }
  if (objective != "wins")
    rules.objective =
        objective == "cards" ? sevens::Objective::kCardsLeft : sevens::Objective::kPipsLeft;
  if (settings.text("pass_limit") != "none") rules.pass_limit = settings.integer("pass_limit");
  if (rules.has_pass_limit() && rules.free_passes > 0) {
    settings.refuse("passes", "a pass limit already lets a player pass by choice; give only one");
  }
  return rules;
}

std::vector<Option> with_bot_options(std::vector<Option> options, Effect limits) {
  const BotOptions usual;
  const auto add_time = [&](const char* name, const char* help, BotOptions::Seconds default_value) {
    OptionType seconds = number_type(0, 1e9);
    seconds.placeholder = "SECONDS";
    options.push_back({name, help, seconds, fmt::format("{}", default_value.count()), limits});
  };
  options.push_back({"python",
                     "runs Python entries (default: PLAYOUT_PYTHON, or the first python3 "
                     "that has numpy)",
                     program_type(), kNoDefault, Effect::kSpeed});
  add_time("start_time", "time that a bot may take to load", usual.start_time);
  add_time("move_time", "time that a bot may take over one move", usual.move_time);
  add_time("total_time", "time that a bot may take over all its moves, for each 1,000 games",
           usual.total_time);
  options.push_back({"memory", "MiB that each process of a bot may use", count_type(16, 1 << 24),
                     std::to_string(usual.memory_mib), limits});
  options.push_back({"reply_bytes", "the longest line that a bot may send", count_type(16, 1 << 24),
                     std::to_string(usual.reply_bytes), limits});
  options.push_back({"log_bytes", "how much of what a bot prints is kept under --out",
                     count_type(0, 1ULL << 40), std::to_string(usual.log_bytes), Effect::kSpeed});
  return options;
}

BotOptions bot_options_from(const Settings& settings, Environment& environment,
                            const Results* results) {
  using Seconds = BotOptions::Seconds;
  const std::string python = settings.text_or_empty("python");
  BotOptions options{.start_time = Seconds(settings.number("start_time")),
                     .move_time = Seconds(settings.number("move_time")),
                     .total_time = Seconds(settings.number("total_time")),
                     .memory_mib = settings.count("memory"),
                     .reply_bytes = settings.count("reply_bytes"),
                     .log_bytes = settings.count("log_bytes"),
                     .cancellation = environment.cancellation(),
                     .find_python = [&environment, python] {
                       return environment.pythons().find("numpy", python);
                     }};
  for (const Option& option : with_bot_options({})) {
    if (!settings.has(option.name) || option.name == "log_bytes") continue;
    const std::string& value = settings.text(option.name);
    if (value != option.default_value) {
      options.flags += fmt::format(" {} {}", flag_for(option.name), pasteable_word(value));
    }
  }
  if (settings.has("deal")) options.flags += " --deal " + pasteable_word(settings.text("deal"));
  if (results != nullptr) {
    options.log_path = [results](const std::string& label) {
      return results->file(log_name(label));
    };
  }
  return options;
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

}  // namespace playout
