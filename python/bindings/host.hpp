// Connects a run to the Python program that called it: its notes, progress, signals and functions.
#pragma once

#include <chrono>
#include <exception>
#include <mutex>
#include <string>
#include <thread>
#include <tuple>
#include <vector>

#include "experiments/run/context.hpp"
#include "experiments/run/progress_display.hpp"
#include "python/bindings/python_function.hpp"

namespace playout {

/// A key, its values, whether they were a list, and the inner lists of a list of lists.
using Keyword =
    std::tuple<std::string, std::vector<std::string>, bool, std::vector<std::vector<std::string>>>;

std::vector<Entry> entries_from(const std::vector<Keyword>& keywords, const std::string& place);

/// Only the calling thread runs Python. When that thread checks for cancellation, it also handles
/// signals and shows the messages that the other threads have queued.
class Host {
 public:
  /// `screen` is a Screen of _progress.py, and `functions` are those of _functions.py, by name.
  Host(py::object screen, const py::dict& functions, bool is_quiet);
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;

  /// The context has no sinks.
  const Context& context() const { return context_; }

  /// Calls `work` without the GIL, and rethrows any exception that cancelled it.
  void call(const std::function<void()>& work);

 private:
  using Clock = std::chrono::steady_clock;

  bool should_stop();
  void show_messages();
  void queue_message(std::string line);

  py::object screen_;
  py::dict functions_;
  ProgressDisplay progress_;
  Context context_;
  std::thread::id caller_;
  Clock::time_point last_check_;
  std::exception_ptr interruption_;

  std::mutex mutex_;
  std::vector<std::string> lines_;
  std::string status_;
};

}  // namespace playout
