// The options of every study that may run a bot.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "experiments/config/settings.hpp"

namespace playout {

class Results;

struct BotOptions {
  using Seconds = std::chrono::duration<double>;

  /// `total_time` is for this many games, and grows in proportion beyond them.
  static constexpr std::uint64_t kGamesPerTotalTime = 1000;

  /// Empty unless the user chose one.
  std::string python;
  Seconds start_time{20};
  Seconds move_time{3};
  Seconds total_time{600};
  std::uint64_t memory_mib = 1024;
  std::uint64_t reply_bytes = 4096;
  std::uint64_t log_bytes = 1'000'000;
  /// What a replay needs beyond the rules and the seed: the flags that give these options and any
  /// fixed deal, each after a space.
  std::string flags;
  /// Optional. The path of the log for a bot with this label, or "" for none.
  std::function<std::string(const std::string& label)> log_path;
};

/// `options`, followed by `python` and the limits. A limit shapes results only in a study that goes
/// on after a fault.
std::vector<Option> with_bot_options(std::vector<Option> options, Effect limits = Effect::kSpeed);

/// The defaults, for a study without those options. With `results`, which must outlive the bots'
/// making, logs go to its folder.
BotOptions bot_options_from(const Settings& settings, const Results* results = nullptr);

}  // namespace playout
