#pragma once

#include <cstddef>
#include <string>

#include "sim/games.hpp"

namespace playout {

/// While it lives, a crash of this thread first says which file was running. A C++ game runs inside
/// this process, so the crash then takes its course.
class CrashNotice {
 public:
  /// Both texts must outlive it. With a `replay` command, `current` is a place among the `games`.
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
