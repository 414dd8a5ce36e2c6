#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace playout {

/// Receives a run's messages, one line at a time. Any thread may write to it.
struct Log {
  enum class Level {
    kStatus,   ///< Progress. A quiet front end does not show it.
    kNote,     ///< Something that was assumed or left out.
    kWarning,  ///< Something that the user should act on.
  };

  std::function<void(Level, std::string_view line)> write = [](Level, std::string_view) {};

  /// The line as the user sees it.
  static std::string with_prefix(Level level, std::string_view line) {
    if (level == Level::kStatus) return std::string(line);
    return (level == Level::kNote ? "playout: note: " : "playout: warning: ") + std::string(line);
  }

  void status(std::string_view line) const { write(Level::kStatus, line); }
  void note(std::string_view line) const { write(Level::kNote, line); }
  void warning(std::string_view line) const { write(Level::kWarning, line); }
};

}  // namespace playout
