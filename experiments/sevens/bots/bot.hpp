// A bot is a strategy in another process: a Python entry, or any command that speaks the protocol.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <variant>

#include "base/cancellation.hpp"
#include "experiments/process/child.hpp"
#include "experiments/process/python.hpp"

namespace playout {

/// The texts of runner.py and forms.py, which the build compiles in.
std::map<std::string, std::string_view> runner_source();

struct PythonFunction {
  std::string file;
  /// Empty for whichever of `human_turn`, `rank` and `score_cards` the file defines.
  std::string function;
};

struct ShellCommand {
  /// As it was typed, and as a shell must run it: after a change to the folder where it was typed.
  std::string command;
  std::string line;
};

struct BotProgram {
  /// In place of `parameters`, for a function that answers the requests of forms.py.
  static constexpr const char* kAnswersRequests = "requests";

  std::variant<PythonFunction, ShellCommand> source;
  /// Its canonical spelling, and what tables call it.
  std::string name;
  std::string label;
  /// The keyword arguments of a Python function that plays turns, in JSON.
  std::string parameters = "{}";
};

struct BotOptions {
  using Seconds = std::chrono::duration<double>;

  /// `total_time` is for this many games, and grows in proportion beyond them.
  static constexpr std::uint64_t kGamesPerTotalTime = 1000;

  Seconds start_time{20};
  Seconds move_time{3};
  Seconds total_time{600};
  std::uint64_t memory_mib = 1024;
  std::uint64_t reply_bytes = 4096;
  std::uint64_t log_bytes = 1'000'000;
  /// What a replay needs beyond the rules and the seed: the flags that give these options and any
  /// fixed deal, each after a space.
  std::string flags;
  Cancellation cancellation;
  /// Asked only for a Python entry.
  std::function<Python()> find_python;
  /// Optional. The path of the log for a bot with this label, or "" for none.
  std::function<std::string(const std::string& label)> log_path;
};

/// What all the processes of one bot have in common. Any thread may use it.
class Bot {
 public:
  /// Starts nothing of the bot's. Throws InputError if there is no Python to run it.
  Bot(const BotProgram& program, BotOptions options);

  /// In its canonical spelling.
  const std::string& name() const { return name_; }
  const std::string& label() const { return label_; }
  const BotOptions& options() const { return options_; }
  const Command& command() const { return command_; }
  bool is_python() const { return is_python_; }

  void count_games(std::uint64_t games) { games_ += games; }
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
