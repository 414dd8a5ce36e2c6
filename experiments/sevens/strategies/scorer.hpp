// A numpy position strategy, `score_cards`, asked about a turn of many games at once.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "experiments/sevens/bots/bot_process.hpp"
#include "experiments/sevens/strategies/parameters.hpp"
#include "sim/sevens/position.hpp"

namespace playout {

/// The processes of one function, whatever its parameters, which any thread may borrow. Each serves
/// one seat, and so is never sent two hands of a game.
class ScorerPool {
 public:
  /// `listener`, if any, hears all that they print.
  ScorerPool(const BotProgram& program, BotOptions options, BotProcess::Listener listener)
      : bot_(program, std::move(options)), listener_(std::move(listener)) {}

  /// Its faults throw BotFault under this label.
  static sevens::Chooser chooser(std::shared_ptr<ScorerPool> pool, const ParameterValues& values,
                                 const std::string& label);

 private:
  void choose(const sevens::Positions& positions, const std::string& parameters);

  Bot bot_;
  BotProcess::Listener listener_;
  std::atomic<std::uint64_t> positions_ = 0;
  std::mutex mutex_;
  std::array<std::vector<std::unique_ptr<BotProcess>>, sevens::kMostPlayers> idle_;
};

}  // namespace playout
