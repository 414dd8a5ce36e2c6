#include "experiments/process/child.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fstream>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sched.h>
#include <sys/personality.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/lists.hpp"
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

std::vector<const char*> pointers_to(const std::vector<std::string>& texts) {
  std::vector<const char*> pointers(texts.size() + 1);
  std::ranges::transform(texts, pointers.begin(), &std::string::c_str);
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

/// Has the kernel send SIGKILL to this process group once the pipe has no writer. Unlike
/// PR_SET_PDEATHSIG, that reaches grandchildren, and doesn't fire when the thread that forked ends.
bool hold_lifeline(int read_end) {
  // A script may redirect any number up to 9, and seldom uses one past 99.
  int kept = fcntl(read_end, F_DUPFD, 100);
  if (kept < 0) kept = fcntl(read_end, F_DUPFD, 10);
  return kept >= 0 && fcntl(kept, F_SETOWN, -getpid()) == 0 &&
         fcntl(kept, F_SETSIG, SIGKILL) == 0 && fcntl(kept, F_SETFL, O_ASYNC) == 0;
}

/// All that a new process needs, made beforehand: after a fork among threads it may not allocate.
class Spawn {
 public:
  explicit Spawn(const Command& command)
      : command_(command),
        variables_(environment_with(command.environment)),
        complaint_("can't run " + command.words.at(0) +
                   (command.folder.empty() ? "" : " in " + command.folder) + "\n") {}

  /// Writes to `failures` the error that kept it from becoming the program.
  [[noreturn]] void become_child(std::array<int, 3> streams, int lifeline, int failures) const {
    setsid();
    for (int stream = 0; stream < 3; ++stream) dup2(streams[stream], stream);
#ifdef CLOSE_RANGE_CLOEXEC
    close_range(3, ~0U, CLOSE_RANGE_CLOEXEC);
#endif
    for (const int number : {SIGINT, SIGTERM, SIGPIPE, SIGXFSZ}) std::signal(number, SIG_DFL);
    lower_limit(RLIMIT_CORE, 0);
    if (command_.memory_bytes != 0) lower_limit(RLIMIT_DATA, command_.memory_bytes);
    if (command_.fixed_addresses) personality(ADDR_NO_RANDOMIZE);

    if (hold_lifeline(lifeline) &&
        (command_.folder.empty() || chdir(command_.folder.c_str()) == 0)) {
      execve(words_[0], const_cast<char* const*>(words_.data()),
             const_cast<char* const*>(environment_.data()));
    }
    const int error = errno;
    [[maybe_unused]] const auto told = write(failures, &error, sizeof error);
    [[maybe_unused]] const auto written = write(2, complaint_.data(), complaint_.size());
    _exit(kCannotRun);
  }

 private:
  const Command& command_;
  std::vector<std::string> variables_;
  std::string complaint_;
  std::vector<const char*> words_ = pointers_to(command_.words);
  std::vector<const char*> environment_ = pointers_to(variables_);
};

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

Child::Descriptor::~Descriptor() {
  if (is_open()) close(number_);
}

/// Neither end takes the number of a standard stream, even if this process has closed its own.
void Child::open_pipe(Descriptor& read_end, Descriptor& write_end) {
  std::array<int, 2> ends{};
  check(pipe2(ends.data(), O_CLOEXEC) == 0);
  read_end = Descriptor(ends[0]);
  write_end = Descriptor(ends[1]);
  for (Descriptor* end : {&read_end, &write_end}) {
    if (end->number() < 3) *end = Descriptor(fcntl(end->number(), F_DUPFD_CLOEXEC, 3));
    check(end->is_open());
  }
}

Child::Child(const Command& command) {
  const Spawn spawn(command);
  Descriptor its_output;
  Descriptor its_errors;
  Descriptor its_lifeline;
  open_pipe(input_read_end_, input_);
  open_pipe(output_, its_output);
  open_pipe(errors_, its_errors);
  open_pipe(its_lifeline, lifeline_);
  Descriptor failures;
  Descriptor its_failures;
  open_pipe(failures, its_failures);
  check(fcntl(input_.number(), F_SETFL, O_NONBLOCK) == 0);

  id_ = fork();
  check(id_ >= 0);
  if (id_ == 0) {
    spawn.become_child({input_read_end_.number(), its_output.number(), its_errors.number()},
                       its_lifeline.number(), its_failures.number());
  }
  its_failures = Descriptor();
  int error = 0;
  while (read(failures.number(), &error, sizeof error) < 0 && errno == EINTR) {
  }
  // These are about the program, and any other about the machine.
  if (contains(std::array{0, ENOENT, ENOTDIR, EACCES, ENOEXEC, ELOOP}, error)) return;
  end();
  throw StartError(error);
}

Child::~Child() { end(); }

/// By its own id too, in case it has left its group.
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
      unsent_.empty() ? 0 : write(input_.number(), unsent_.data(), unsent_.size());
  if (written > 0) unsent_.erase(0, written);
  if (unsent_.empty() && input_is_complete_) input_ = Descriptor();
}

void Child::read_some(Descriptor& from, std::string& text) {
  constexpr std::size_t kWholePipe = 65'536;
  std::array<char, kWholePipe> buffer;
  const ssize_t size = read(from.number(), buffer.data(), buffer.size());
  if (size > 0) {
    text.append(buffer.data(), size);
  } else if (size == 0 || errno != EINTR) {
    from = Descriptor();
  }
}

/// Output is polled before errors, so whatever was printed before a reply is heard along with it.
bool Child::listen(std::chrono::milliseconds patience, Streams& heard) {
  std::array<pollfd, 3> pipes = {{{output_.number(), POLLIN},
                                  {errors_.number(), POLLIN},
                                  {unsent_.empty() ? -1 : input_.number(), POLLOUT}}};
  if (poll(pipes.data(), pipes.size(), static_cast<int>(patience.count())) <= 0) return false;
  if (pipes[0].revents != 0) read_some(output_, heard.output);
  if (pipes[1].revents != 0) read_some(errors_, heard.errors);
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

/// The child is left unreaped, so that no other group can get its id before it is killed.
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
  Streams heard;
  while (!cancellation.is_requested()) {
    // Asked first, so that all it wrote before it ended is still heard.
    const std::optional<Ending> ending = child.ending();
    const bool is_busy = child.listen(ending || child.is_silent() ? 1ms : 50ms, heard);
    if (ending && !is_busy) return {*ending, std::move(heard)};
  }
  throw Interrupted();
}

std::string shell_word(std::string_view word) {
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
           std::string_view("_-+=:,./@%").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + "'";
}

std::string pasteable_word(std::string_view word) {
  // A command's output loses a last line break, and inside quotes that does no harm.
  const auto by_printf = [](unsigned char byte) {
    return byte == '\n' ? "\n" : fmt::format(R"sh('"$(printf '\{:03o}')"')sh", byte);
  };
  return replace_stray_bytes(shell_word(word), by_printf, true);
}

}  // namespace playout
