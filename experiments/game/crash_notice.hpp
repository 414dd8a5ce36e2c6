#pragma once

#include <cstddef>
#include <string>

#include "sim/games.hpp"

namespace playout {

/// A C++ game runs inside this process, so its crash ends the process. While this object exists, a
/// crash on this thread first prints which of the user's files was running.
class CrashNotice {
 public:
  /// Both strings must outlive this object. If `replay` is given, the message also has that
  /// command, followed by the number of the current game, which is `games[*current]`.
  explicit CrashNotice(const std::string& files, const std::string* replay = nullptr,
                       Games games = {}, const volatile std::size_t* current = nullptr);
  CrashNotice(const CrashNotice&) = delete;
  CrashNotice& operator=(const CrashNotice&) = delete;
  ~CrashNotice();

 private:
  static void handle(int signal);

  const std::string& files_;
  const std::string* replay_;
  Games games_;
  const volatile std::size_t* current_;
  const CrashNotice* outer_;
};

}  // namespace playout
