#include "experiments/plugins/probe.hpp"

#include <array>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <memory>
#include <vector>

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "base/observations.hpp"
#include "experiments/process/child.hpp"

namespace playout {
namespace {

constexpr std::uint64_t kProbeGames = 500;
/// Probing stops after kProbeTime, or after kLongestProbeTime if fewer than this many games are
/// done.
constexpr std::size_t kFewProbeGames = 8;
constexpr std::chrono::seconds kProbeTime{1};
constexpr std::chrono::seconds kLongestProbeTime{5};
/// Sent in place of a game's checksum if the game had other moves when it was played again.
constexpr char kDoesNotRepeat = '\1';

void drop_files_except(int kept) {
  std::vector<int> open_files;
  for (const auto& file : std::filesystem::directory_iterator("/proc/self/fd"))
    open_files.push_back(std::stoi(file.path().filename()));
  const int nothing = open("/dev/null", O_RDWR);
  for (const int file : open_files) {
    if (file != kept) dup2(nothing, file);
  }
}

char byte_of(const ProbeGame& play, std::uint64_t game) try {
  const std::uint64_t moves = play(game);
  return moves == play(game) ? static_cast<char>(2 + moves % 254) : kDoesNotRepeat;
} catch (const std::exception&) {
  // The strategy may fail only because the forked process lacks its files, threads or devices.
  return Observation::kUnknown;
}

[[noreturn]] void play_probe_games(const std::function<ProbeGame()>& start, int pipe) try {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  drop_files_except(pipe);
  // A crash leaves no core file.
  prctl(PR_SET_DUMPABLE, 0);
  const ProbeGame play = start();
  for (std::uint64_t game = 0; game < kProbeGames; ++game) {
    const char byte = byte_of(play, game);
    if (write(pipe, &byte, 1) != 1 || byte == kDoesNotRepeat) break;
  }
  _exit(0);
} catch (...) {
  _exit(1);
}

}  // namespace

std::string probe(const std::function<ProbeGame()>& start, const Cancellation& cancellation,
                  const std::function<pid_t()>& fork_process) {
  std::array<int, 2> pipe{};
  if (pipe2(pipe.data(), O_CLOEXEC) != 0) throw StartError(errno);
  const pid_t child = fork_process();
  if (child == 0) play_probe_games(start, pipe[1]);
  const int fork_error = errno;
  close(pipe[1]);
  const std::shared_ptr<void> clean_up(nullptr, [&](void*) {
    close(pipe[0]);
    if (child > 0 && waitpid(child, nullptr, WNOHANG) == 0) kill(child, SIGKILL);
    while (child > 0 && waitpid(child, nullptr, 0) < 0 && errno == EINTR) continue;
  });
  if (child < 0) throw StartError(fork_error);

  std::string bytes;
  const auto begun = std::chrono::steady_clock::now();
  while (std::chrono::steady_clock::now() - begun <
         (bytes.size() < kFewProbeGames ? kLongestProbeTime : kProbeTime)) {
    cancellation.throw_if_requested();
    pollfd ready{pipe[0], POLLIN};
    if (poll(&ready, 1, Cancellation::kPollInterval.count()) <= 0) continue;
    char byte = 0;
    if (read(pipe[0], &byte, 1) != 1) break;
    if (byte == kDoesNotRepeat) return "";
    bytes += byte;
  }
  return bytes;
}

}  // namespace playout
