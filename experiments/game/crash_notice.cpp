#include "experiments/game/crash_notice.hpp"

#include <array>
#include <atomic>
#include <charconv>
#include <csignal>
#include <mutex>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include <unistd.h>

namespace playout {
namespace {

struct Crash {
  int signal;
  std::string_view cause;
  struct sigaction earlier{};
};

// These are global, because a signal handler can reach no other data.
std::array<Crash, 6> crashes = {{{SIGSEGV, "a bad index or pointer, or endless recursion"},
                                 {SIGBUS, "a bad pointer"},
                                 {SIGFPE, "a division by zero"},
                                 {SIGILL, "an illegal instruction, perhaps for a missing return"},
                                 {SIGTRAP, "a trap, perhaps for a missing return"},
                                 {SIGABRT, "a failed assertion, or a call of abort"}}};
thread_local const CrashNotice* running = nullptr;

/// Gives the handler room to run when the thread's own stack has overflowed.
class SpareStack {
 public:
  SpareStack() {
    stack_t current{};
    if (sigaltstack(nullptr, &current) != 0 || (current.ss_flags & SS_DISABLE) == 0) return;
    bytes_.resize(1 << 16);
    const stack_t spare{.ss_sp = bytes_.data(), .ss_size = bytes_.size()};
    sigaltstack(&spare, nullptr);
  }
  SpareStack(const SpareStack&) = delete;
  SpareStack& operator=(const SpareStack&) = delete;
  ~SpareStack() {
    const stack_t none{.ss_flags = SS_DISABLE};
    if (!bytes_.empty()) sigaltstack(&none, nullptr);
  }

 private:
  std::vector<char> bytes_;
};

void write_to_stderr(std::initializer_list<std::string_view> pieces) {
  for (const std::string_view piece : pieces)
    std::ignore = write(STDERR_FILENO, piece.data(), piece.size());
}

}  // namespace

CrashNotice::CrashNotice(const std::string& files, const std::string* replay, Games games,
                         const volatile std::size_t* current)
    : files_(files),
      replay_(replay),
      games_(games),
      current_(current),
      outer_(std::exchange(running, this)) {
  static thread_local const SpareStack spare;
  static std::once_flag once;
  std::call_once(once, [] {
    struct sigaction action{};
    action.sa_handler = handle;
    action.sa_flags = SA_ONSTACK;
    for (Crash& crash : crashes) sigaction(crash.signal, &action, &crash.earlier);
  });
}

CrashNotice::~CrashNotice() { running = outer_; }

void CrashNotice::handle(int signal) {
  static std::atomic_flag is_reporting;
  for (const Crash& crash : crashes) {
    if (crash.signal != signal) continue;
    if (running != nullptr) {
      // Another thread is already ending the process, and must finish its message.
      if (is_reporting.test_and_set()) sleep(1);
      write_to_stderr({"\nplayout: ", running->files_, " crashed: ", crash.cause, "\n"});
    }
    if (running != nullptr && running->replay_ != nullptr) {
      std::array<char, 20> digits{};
      const char* const end =
          std::to_chars(digits.begin(), digits.end(), running->games_[*running->current_]).ptr;
      write_to_stderr(
          {"To find the line, put CXXFLAGS='-g -O0' before this, and run it in a debugger: ",
           *running->replay_,
           {digits.data(), end},
           "\n"});
    }
    sigaction(signal, &crash.earlier, nullptr);
    raise(signal);
  }
}

}  // namespace playout
