#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "experiments/sevens/bots/bot.hpp"
#include "sim/sevens/strategy.hpp"

namespace playout {

/// Somebody who follows a bot's play. Each part is optional.
struct BotObserver {
  /// Told of every move, with the reason if it was illegal and "" if not. If it is set, an illegal
  /// move plays the first playable card; if not, it is a fault like any other.
  std::function<void(const std::string& illegality)> on_move;
  std::function<void(std::string_view printed)> on_print;
  /// Told how long each move took.
  std::function<void(BotOptions::Seconds)> on_time;
};

/// Makes one strategy again for each observer. Any thread may call it.
using ObservedStrategy = std::function<sevens::Strategy(const BotObserver&)>;

/// Each of its players starts a process when it is first asked to move, and throws BotFault.
sevens::Strategy bot_strategy(const std::shared_ptr<Bot>& bot, const BotObserver& observer = {});

}  // namespace playout
