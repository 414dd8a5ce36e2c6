#include "experiments/sevens/rule_options.hpp"

#include <map>

#include <fmt/core.h>

#include "base/json.hpp"
#include "experiments/plugins/reply.hpp"
#include "sim/sevens/notation.hpp"

namespace playout {
namespace {

using sevens::Card;
using sevens::Opening;
using sevens::Rules;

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

/// Lets the option `variant` set `option`. `by_variant` has the value for each variant. If the user
/// gave another value, that value wins. But asking for the option's default under such a variant is
/// an error.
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

Opening opening_from(const std::string& text) {
  if (text == "any" || text == "laid") return text == "any" ? Opening::kAny : Opening::kLaid;
  return static_cast<Opening>(sevens::parse_card(text).suit());
}

std::string opening_text(Rules rules) {
  if (rules.names_opening()) return to_string(rules.starting_card());
  return rules.opening == Opening::kAny ? "any" : "laid";
}

struct Rule {
  Option option;
  /// These convert the option's canonical text to a member of Rules, and back.
  void (*read)(const std::string& text, Rules& rules);
  std::string (*write)(Rules rules);
};

const std::vector<Rule>& all_rules() {
  using Text = const std::string&;
  static const std::vector<std::string> objectives = {"wins", "cards", "pips"};
  static const std::vector<Rule> rules = {
      {{.name = "players",
        .help = "players at the table, 2 to 8",
        .type = count_type(sevens::kFewestPlayers, sevens::kMostPlayers),
        .default_value = "4",
        .implied = players_in_deal},
       [](Text text, Rules& to) { to.players = std::stoi(text); },
       [](Rules of) { return std::to_string(of.players); }},
      {set_by_variant(
           {"opening",
            "the seven that must open; any, when the 2 of clubs starts; or laid, for all four",
            word_type("any|laid|7C|7D|7H|7S", canonical_opening), "any"},
           {{"shichinarabe", "laid"}, {"badam-satti", "7H"}}),
       [](Text text, Rules& to) { to.opening = opening_from(text); }, opening_text},
      {{"passes", "times in a game that a player may pass although able to play",
        count_type(0, sevens::kMostFreePasses), "0"},
       [](Text text, Rules& to) { to.free_passes = std::stoi(text); },
       [](Rules of) { return std::to_string(of.free_passes); }},
      {{"ace", "whether the ace comes before the 2 or after the king", choice_type({"low", "high"}),
        "low"},
       [](Text text, Rules& to) { to.ace_high = text == "high"; },
       [](Rules of) -> std::string { return of.ace_high ? "high" : "low"; }},
      {set_by_variant(
           {"pass_limit", "times that a player may pass; the next forced pass puts the player out",
            word_type("N|none", canonical_pass_limit), "none"},
           {{"shichinarabe", "3"}}),
       [](Text text, Rules& to) {
         to.pass_limit = text == "none" ? sevens::kNoPassLimit : std::stoi(text);
       },
       [](Rules of) { return of.has_pass_limit() ? std::to_string(of.pass_limit) : "none"; }},
      {set_by_variant({"objective", "what is compared: wins, or the fewest cards or pips left",
                       choice_type(objectives), "wins"},
                      {{"badam-satti", "pips"}}),
       [](Text text, Rules& to) {
         to.objective = static_cast<sevens::Objective>(std::ranges::find(objectives, text) -
                                                       objectives.begin());
       },
       [](Rules of) { return objectives.at(static_cast<std::size_t>(of.objective)); }},
  };
  return rules;
}

}  // namespace

std::vector<Option> rule_options() {
  std::vector<Option> options = list_of(all_rules(), &Rule::option);
  options.push_back({"variant", "a country's game, which sets the rules above",
                     choice_type({"contest", "shichinarabe", "badam-satti"}), "contest"});
  return all_in_group(HelpGroup::kRules, options);
}

Rules rules_from(const Settings& settings) {
  Rules rules;
  for (const Rule& rule : all_rules()) rule.read(settings.text(rule.option.name), rules);
  if (rules.has_pass_limit() && rules.free_passes > 0) {
    settings.refuse("passes", "a pass limit already lets a player pass by choice; give only one");
  }
  return rules;
}

std::vector<std::pair<std::string, std::string>> rule_values(Rules rules) {
  return list_of(all_rules(),
                 [&](const Rule& rule) { return std::pair(rule.option.name, rule.write(rules)); });
}

std::string rule_flags(Rules rules) {
  // These flags appear in tables, so their order must not change: `passes` and `ace` come last.
  std::string flags;
  std::string last_flags;
  for (const auto& [option, read, write] : all_rules()) {
    if (write(rules) == option.default_value) continue;
    (option.name == "passes" || option.name == "ace" ? last_flags : flags) +=
        fmt::format(" {} {}", flag_for(option.name), write(rules));
  }
  return flags + last_flags;
}

std::string hello_message(Rules rules, int seat) {
  std::string hello = fmt::format(R"({{"type":"hello","protocol":{},"players":{},"seat":{})",
                                  kProtocolVersion, rules.players, seat + 1);
  for (const auto& [name, text] : rule_values(rules)) {
    if (name == "players") continue;
    // Bots written for an earlier release don't know the opening "laid". So they get "any", and
    // newer bots read the key "laid".
    if (name == "pass_limit")
      hello += fmt::format(R"(,"laid":{})", rules.opening == Opening::kLaid);
    const std::string word = text == "none" ? "null" : json_text(text == "laid" ? "any" : text);
    hello += fmt::format(R"(,"{}":{})", name, read_number(text) ? text : word);
  }
  return hello + "}\n";
}

Option deal_option(std::string help) {
  return {"deal", std::move(help), text_type("HAND/HAND/...", [](std::string_view text) {
            return sevens::to_string(sevens::parse_deal(text));
          })};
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
