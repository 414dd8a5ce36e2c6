#include "experiments/process/child.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>
#include <utility>

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sched.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

namespace playout {
namespace {

using namespace std::chrono_literals;

constexpr int kCannotRun = 127;

void check(bool succeeded) {
  if (!succeeded) throw StartError(errno);
}

void lower_limit(decltype(RLIMIT_DATA) resource, rlim_t most) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = std::min(most, limit.rlim_max);
  setrlimit(resource, &limit);
}

/// Ends in a null pointer, as execve needs.
std::vector<char*> pointers_to(const std::vector<std::string>& texts) {
  auto pointers = list_of(texts, [](const auto& text) { return const_cast<char*>(text.c_str()); });
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environment_with(const std::vector<std::string>& changes) {
  std::vector<std::string> environment = changes;
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string_view name(*variable, std::strcspn(*variable, "="));
    const auto replaces = [&](std::string_view change) {
      return change.substr(0, change.find('=')) == name;
    };
    if (std::ranges::none_of(changes, replaces)) environment.emplace_back(*variable);
  }
  return environment;
}

/// Asks the kernel to send SIGKILL to this process group once the pipe has no writer. Unlike
/// PR_SET_PDEATHSIG, this also kills grandchildren, and is not triggered when only the thread that
/// forked ends.
bool kill_group_on_close(int read_end) {
  // Moves to a high descriptor. Scripts may redirect any descriptor up to 9, and seldom use one
  // above 99.
  int kept = fcntl(read_end, F_DUPFD, 100);
  if (kept < 0) kept = fcntl(read_end, F_DUPFD, 10);
  return kept >= 0 && fcntl(kept, F_SETOWN, -getpid()) == 0 &&
         fcntl(kept, F_SETSIG, SIGKILL) == 0 && fcntl(kept, F_SETFL, O_ASYNC) == 0;
}

/// Prepares a forked process as `command` asks, but does not yet run the program.
bool set_up_process(const Command& command, std::array<int, 3> streams, int lifeline) {
  setsid();
  for (int stream = 0; stream < 3; ++stream) dup2(streams[stream], stream);
#ifdef CLOSE_RANGE_CLOEXEC
  close_range(3, ~0U, CLOSE_RANGE_CLOEXEC);
#endif
  for (const int number : {SIGINT, SIGTERM, SIGPIPE, SIGXFSZ}) std::signal(number, SIG_DFL);
  lower_limit(RLIMIT_CORE, 0);
  if (command.memory_bytes != 0) lower_limit(RLIMIT_DATA, command.memory_bytes);
  if (command.fixed_addresses) personality(ADDR_NO_RANDOMIZE);
  return kill_group_on_close(lifeline) &&
         (command.folder.empty() || chdir(command.folder.c_str()) == 0);
}

void close_end(int& end) {
  if (end >= 0) close(std::exchange(end, -1));
}

/// Closes the pipe's end once nothing more can come from it.
void read_some(int& read_end, std::string& text) {
  constexpr std::size_t kWholePipe = 65'536;
  std::array<char, kWholePipe> buffer;
  const ssize_t size = read(read_end, buffer.data(), buffer.size());
  if (size > 0) {
    text.append(buffer.data(), size);
  } else if (size == 0 || errno != EINTR) {
    close_end(read_end);
  }
}

}  // namespace

StartError::StartError(int error)
    : std::system_error(error, std::generic_category(),
                        "this machine can't start another process; raise its limits, or use fewer "
                        "threads") {}

std::uint64_t memory_allowed() {
  rlim_t most = RLIM_INFINITY;
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) == 0) most = limit.rlim_cur;
  if (getrlimit(RLIMIT_DATA, &limit) == 0) most = std::min(most, limit.rlim_max);
  return most;
}

std::uint64_t kills_for_memory() {
  std::ifstream counts("/proc/vmstat");
  std::string name;
  for (std::uint64_t count = 0; counts >> name >> count;) {
    if (name == "oom_kill") return count;
  }
  return 0;
}

std::string Ending::describe() const {
  if (signal == 0) return "exited with status " + std::to_string(status);
  return "was killed by signal " + std::to_string(signal) + " (" + strsignal(signal) + ")";
}

Child::Pipe::~Pipe() {
  close_end(read_end);
  close_end(write_end);
}

/// Neither end takes the number of a standard stream, even if this process has closed its own.
void Child::Pipe::open() {
  std::array<int, 2> ends{};
  check(pipe2(ends.data(), O_CLOEXEC) == 0);
  read_end = ends[0];
  write_end = ends[1];
  for (int* const end : {&read_end, &write_end}) {
    if (*end < 3) close(std::exchange(*end, fcntl(*end, F_DUPFD_CLOEXEC, 3)));
    check(*end >= 0);
  }
}

Child::Child(const Command& command) {
  // These are built before the fork, since the child of a process with several threads must not
  // allocate.
  const std::string message = "can't run " + command.words.at(0) +
                              (command.folder.empty() ? "" : " in " + command.folder) + "\n";
  const std::vector<std::string> variables = environment_with(command.environment);
  const std::vector<char*> words = pointers_to(command.words);
  const std::vector<char*> environment = pointers_to(variables);
  // The child writes errno here if it can't run the program.
  Pipe failures;
  for (Pipe* const pipe : {&input_, &output_, &errors_, &lifeline_, &failures}) pipe->open();
  check(fcntl(input_.write_end, F_SETFL, O_NONBLOCK) == 0);

  id_ = fork();
  check(id_ >= 0);
  if (id_ == 0) {
    const std::array streams = {input_.read_end, output_.write_end, errors_.write_end};
    if (set_up_process(command, streams, lifeline_.read_end)) {
      execve(words[0], words.data(), environment.data());
    }
    const int error = errno;
    [[maybe_unused]] const auto told = write(failures.write_end, &error, sizeof error);
    [[maybe_unused]] const auto written = write(2, message.data(), message.size());
    _exit(kCannotRun);
  }
  for (Pipe* const pipe : {&output_, &errors_, &failures}) close_end(pipe->write_end);
  close_end(lifeline_.read_end);
  int error = 0;
  while (read(failures.read_end, &error, sizeof error) < 0 && errno == EINTR) {
  }
  // With these errors the command is at fault, and the child reports it. Any other error means that
  // the machine lacks some resource.
  if (contains(std::array{0, ENOENT, ENOTDIR, EACCES, ENOEXEC, ELOOP}, error)) return;
  end();
  throw StartError(error);
}

Child::~Child() { end(); }

/// Kills the child by its own id too, in case it has left its group.
void Child::end() const {
  kill(id_, SIGKILL);
  kill(-id_, SIGKILL);
  while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

void Child::send(std::string_view bytes) {
  unsent_ += bytes;
  write_some();
}

void Child::close_input() {
  input_is_complete_ = true;
  write_some();
}

void Child::write_some() {
  const ssize_t written =
      unsent_.empty() ? 0 : write(input_.write_end, unsent_.data(), unsent_.size());
  if (written > 0) unsent_.erase(0, written);
  if (unsent_.empty() && input_is_complete_) close_end(input_.write_end);
}

/// Output is polled before errors, so that anything printed before a reply is received along with
/// that reply.
bool Child::listen(std::chrono::milliseconds timeout, Streams& received) {
  std::array<pollfd, 3> pipes = {{{output_.read_end, POLLIN},
                                  {errors_.read_end, POLLIN},
                                  {unsent_.empty() ? -1 : input_.write_end, POLLOUT}}};
  if (poll(pipes.data(), pipes.size(), static_cast<int>(timeout.count())) <= 0) return false;
  if (pipes[0].revents != 0) read_some(output_.read_end, received.output);
  if (pipes[1].revents != 0) read_some(errors_.read_end, received.errors);
  if (pipes[2].revents != 0) write_some();
  return true;
}

void Child::share_core(bool is_shared) {
  const int core = is_shared ? sched_getcpu() : kAnyCore;
  if (core == std::exchange(core_, core)) return;
  cpu_set_t cores{};
  if (core == kAnyCore) {
    sched_getaffinity(0, sizeof cores, &cores);
  } else {
    CPU_SET(core, &cores);
  }
  sched_setaffinity(id_, sizeof cores, &cores);
}

/// The child is not reaped here, so that its id can't be reused before its process group is killed.
std::optional<Ending> Child::ending() const {
  siginfo_t info{};
  if (waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0) return Ending{};
  if (info.si_pid == 0) return std::nullopt;
  if (info.si_code == CLD_EXITED) return Ending{.status = info.si_status};
  return Ending{.signal = info.si_status};
}

void Child::signal(int number) const { kill(id_, number); }

Finished run_to_end(const Command& command, const Cancellation& cancellation,
                    std::string_view input) {
  Child child(command);
  child.send(input);
  child.close_input();
  Streams received;
  while (!cancellation.is_requested()) {
    // Checked before reading, so that everything the child wrote before it ended is still read.
    const std::optional<Ending> ending = child.ending();
    const bool is_busy = child.listen(ending || child.is_silent() ? 1ms : 50ms, received);
    if (ending && !is_busy) return {*ending, std::move(received)};
  }
  throw Interrupted();
}

std::string shell_word(std::string_view word) {
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
           std::string_view("_-+=:,./@%").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
  return "'" + replace_all(word, "'", R"('\'')") + "'";
}

std::string pasteable_word(std::string_view word) {
  // A line break stays as it is: $(printf) would drop it, and inside quotes it is harmless.
  const auto by_printf = [](unsigned char byte) {
    return byte == '\n' ? "\n" : fmt::format(R"sh('"$(printf '\{:03o}')"')sh", byte);
  };
  return replace_stray_bytes(shell_word(word), by_printf, true);
}

}  // namespace playout
