// A bot is a strategy in another process: a Python entry, or any command that speaks the protocol.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>

#include "experiments/bots/bot_options.hpp"
#include "experiments/process/child.hpp"

namespace playout {

/// The text of runner.py, which the build compiles in.
const char* python_runner();

/// What all the processes of one bot have in common. Any thread may use it.
class Bot {
 public:
  /// `name` is in its standard spelling. Starts nothing of the bot's. Throws InputError if there is
  /// no Python to run it.
  Bot(const std::string& name, std::string label, BotOptions options);

  const std::string& name() const { return name_; }
  const std::string& label() const { return label_; }
  const BotOptions& options() const { return options_; }
  const Command& command() const { return command_; }
  bool is_python() const { return is_python_; }

  void count_game() { ++games_; }
  /// Adds to its total time, and returns whether it is still within the limit.
  bool spend(BotOptions::Seconds time);

  /// Appends to its log, if it has one that is not full.
  void log(std::string_view printed);

 private:
  std::string name_;
  std::string label_;
  BotOptions options_;
  Command command_;
  bool is_python_ = false;
  std::atomic<std::uint64_t> games_ = 0;
  std::atomic<double> seconds_ = 0;
  std::mutex log_mutex_;
  /// Empty once the log is full.
  std::string log_path_;
};

}  // namespace playout
