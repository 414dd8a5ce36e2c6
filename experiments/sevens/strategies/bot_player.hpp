// Bots that are asked about one turn at a time.
#pragma once

#include <memory>

#include "experiments/plugins/bot_process.hpp"
#include "sim/sevens/strategy.hpp"

namespace playout {

Protocol protocol_for(sevens::Rules rules, int seat);

/// Each of its players starts a process when it is first asked to move, and throws BotFault.
sevens::Strategy bot_strategy(const std::shared_ptr<Bot>& bot, const BotObserver& observer);

}  // namespace playout
