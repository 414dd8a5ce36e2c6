// The rules of Sevens, declared once. That gives their flags, config keys and columns, the flags of
// a replay, and what bots and numpy strategies are told.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "experiments/config/settings.hpp"
#include "sim/sevens/deal.hpp"

namespace playout {

/// An option `deal` beside them implies the number of players.
std::vector<Option> rule_options();
sevens::Rules rules_from(const Settings& settings);

/// Each rule's option, and the value that it has in these rules.
std::vector<std::pair<std::string, std::string>> rule_values(sevens::Rules rules);
/// The flags of the rules that differ from their defaults, each after a space.
std::string rule_flags(sevens::Rules rules);
/// The first line of the bot protocol.
std::string hello_message(sevens::Rules rules, int seat);

Option deal_option(std::string help);

/// The hands of a `deal` by seat. Seat 0 has hand `first_hand`, counting from 0 as they were typed.
struct SeatedDeal {
  sevens::Hands hands;
  int first_hand = 0;
};
SeatedDeal deal_from(const Settings& settings);

}  // namespace playout
