#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "experiments/plugins/bot.hpp"
#include "experiments/plugins/fault.hpp"
#include "experiments/plugins/reply.hpp"

namespace playout {

/// The game's part of the bot protocol.
struct Protocol {
  /// The first line that a bot is sent.
  std::string hello;
  MoveReader read_move;
};

/// One process of a bot, which plays one seat. It enforces the bot's limits.
class BotProcess {
 public:
  using Listener = std::function<void(std::string_view printed)>;

  /// Starts the process and waits until it is ready. `listener`, if set, gets everything that the
  /// process prints.
  BotProcess(Bot& bot, Protocol protocol, int seat, Listener listener);
  BotProcess(const BotProcess&) = delete;
  BotProcess& operator=(const BotProcess&) = delete;
  /// Unless the process has failed, gives it a moment to finish, so that files of its own are
  /// flushed.
  ~BotProcess();

  /// Sends `lines`, which contain `turns` turn messages, and returns the first reply: a kMove or a
  /// kNoMove. Like the constructor, it throws BotFault, MachineError or Interrupted, after which
  /// the process can't be used.
  Reply ask(std::string_view lines, std::size_t turns);
  /// Returns the reply to the next of those turns. Each reply has its own time limit.
  Reply next_reply();

  /// Sends a request to a Python worker, and returns the answer. The time limit is `start_time` if
  /// `is_loading`, and otherwise `move_time`.
  std::string request(std::string_view bytes, bool is_loading);

  [[noreturn]] void fail(FaultKind kind, const std::string& reason);

 private:
  using Seconds = BotOptions::Seconds;

  /// Both return once a whole line has been received.
  void exchange(std::string_view lines, std::size_t most_bytes);
  void await_line(std::size_t most_bytes, std::chrono::steady_clock::time_point since);
  void send(std::string_view lines);
  Reply read_move();
  Reply read_reply();
  void accept_reply();
  bool listen(std::chrono::milliseconds timeout);
  void drain();
  [[noreturn]] void fail_for_machine(const std::string& cause);
  [[noreturn]] void fail_for_ending();
  [[noreturn]] void fail_for_time(Seconds limit);

  Bot& bot_;
  Protocol protocol_;
  int seat_;
  Listener listener_;
  std::uint64_t earlier_kills_ = kills_for_memory();
  Child child_;
  Streams received_;
  /// The end of what it printed during the latest exchange.
  std::string last_output_;
  std::uint64_t quick_replies_ = 0;
  /// How many replies are to follow the one being read.
  std::size_t later_replies_ = 0;
  /// A cache of parsed replies. Most bots always send the same line for the same move.
  std::unordered_map<std::string, std::optional<int>> known_moves_;
  /// Whether a Python worker has sent its first line, an empty one, which comes before it reads the
  /// user's file.
  bool has_started_ = false;
  bool is_loading_ = true;
  bool has_failed_ = false;
};

}  // namespace playout
