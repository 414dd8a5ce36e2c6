// A bot is a strategy in another process: a Python entry, or any command that speaks the protocol.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>

#include "base/cancellation.hpp"
#include "experiments/plugins/fault.hpp"
#include "experiments/plugins/python.hpp"

namespace playout {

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
  /// The flags that set the limits above and the Python interpreter, for those that are not at
  /// their defaults.
  std::string flags;
  ReplayCommand replay;
  Cancellation cancellation;
  /// Gives the interpreter's path, or "". It is called only for a Python file.
  std::function<std::string()> find_python;
  /// Optional. The path of the log for a bot with this label, or "" for none.
  std::function<std::string(const std::string& label)> log_path;
};

/// Callbacks that watch a bot play. Each is optional.
struct BotObserver {
  /// Called for every move, with the reason why it was illegal, or "" if it was legal. If `on_move`
  /// is set, an illegal move is replaced by the first legal move. Otherwise it is a fault.
  std::function<void(const std::string& illegality)> on_move;
  std::function<void(std::string_view printed)> on_print;
  /// Told how long each move took.
  std::function<void(BotOptions::Seconds)> on_time;

  bool is_empty() const { return !on_move && !on_print && !on_time; }
};

/// What all the processes of one bot have in common. Any thread may use it.
class Bot {
 public:
  /// Neither constructor starts a process.
  Bot(Command command, std::string label, BotOptions options);
  /// Throws InputError if there is no Python.
  Bot(const PythonWorker& worker, std::string label, const BotOptions& options)
      : Bot(worker.command(options.find_python()), std::move(label), options) {
    is_python_ = true;
  }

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
