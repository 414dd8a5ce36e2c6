// The rules of Sevens are declared once, in rule_options.cpp. That one list gives their flags,
// config keys and columns, the flags of a replay command, and the rules that bots and numpy
// strategies receive.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "experiments/config/settings.hpp"
#include "sim/sevens/deal.hpp"

namespace playout {

/// If the study also has the option `deal`, the deal sets the number of players.
std::vector<Option> rule_options();
sevens::Rules rules_from(const Settings& settings);

/// The name of each rule's option, and its value in `rules`.
std::vector<std::pair<std::string, std::string>> rule_values(sevens::Rules rules);
/// The flags of the rules that differ from their defaults, each after a space.
std::string rule_flags(sevens::Rules rules);
/// The first line of the bot protocol.
std::string hello_message(sevens::Rules rules, int seat);

Option deal_option(std::string help);

/// The hands of the option `deal`, in seat order. `first_hand` is the index of seat 0's hand among
/// the hands as they were typed.
struct SeatedDeal {
  sevens::Hands hands;
  int first_hand = 0;
};
SeatedDeal deal_from(const Settings& settings);

}  // namespace playout
