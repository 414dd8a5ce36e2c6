// Runs other programs. Neither they nor their own children can outlive this process.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "base/cancellation.hpp"

namespace playout {

struct Command {
  /// The program's path, and then its arguments. No shell reads them.
  std::vector<std::string> words;
  /// Empty for the working folder.
  std::string folder;
  /// Variables to add to this process's environment, or to replace in it, each as `NAME=value`.
  std::vector<std::string> environment;
  /// The most private memory that each of its processes may map, or 0 for no limit.
  std::uint64_t memory_bytes = 0;
  /// Turns off address randomisation, for a program whose hashes depend on addresses.
  bool fixed_addresses = false;
};

/// The machine had no files, processes or memory to spare. The command itself is not at fault.
class StartError : public std::system_error {
 public:
  explicit StartError(int error);
};

/// The most memory that a child can get under this process's own limits, in bytes.
std::uint64_t memory_allowed();
/// How many processes the kernel has killed for lack of memory since the machine started.
std::uint64_t kills_for_memory();

struct Ending {
  /// The exit status, or 0 if a signal killed the process.
  int status = 0;
  int signal = 0;

  bool succeeded() const { return status == 0 && signal == 0; }
  /// For example, "exited with status 3".
  std::string describe() const;
};

/// What a child has written to its standard output and its standard error.
struct Streams {
  std::string output;
  std::string errors;
};

/// A running command, in a process group of its own, with a pipe for each standard stream. The
/// group is killed when this object is destroyed, or when this process dies, even by SIGKILL. No
/// call blocks for longer than its timeout. Only the constructor throws, and only StartError.
class Child {
 public:
  /// A program that can't be run exits with status 127, and says why on its standard error.
  explicit Child(const Command& command);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// Never blocks. Bytes that don't fit in the pipe are sent during later calls of `listen`.
  void send(std::string_view bytes);
  /// Closes the child's standard input, once all the bytes given to `send` are written.
  void close_input();

  /// Waits for the child to write, appends what it wrote, and returns whether anything happened.
  bool listen(std::chrono::milliseconds timeout, Streams& received);
  bool output_is_closed() const { return output_.read_end < 0; }
  bool is_silent() const { return output_is_closed() && errors_.read_end < 0; }

  /// Pins the child to the calling thread's current core, or unpins it. When two processes take
  /// turns every few microseconds, waking a second core costs more than it gains.
  void share_core(bool is_shared);

  /// Empty while the child is running.
  std::optional<Ending> ending() const;
  void signal(int number) const;

 private:
  /// An end that is not open is -1.
  struct Pipe {
    Pipe() = default;
    Pipe(const Pipe&) = delete;
    Pipe& operator=(const Pipe&) = delete;
    ~Pipe();
    void open();

    int read_end = -1;
    int write_end = -1;
  };

  void write_some();
  void end() const;

  static constexpr int kAnyCore = -1;

  int id_ = 0;
  int core_ = kAnyCore;
  /// Its read end stays open here too, so that a write to a dead child raises no SIGPIPE.
  Pipe input_;
  Pipe output_;
  Pipe errors_;
  /// Never written to. When it closes, the kernel kills the child's group.
  Pipe lifeline_;
  std::string unsent_;
  bool input_is_complete_ = false;
};

struct Finished {
  Ending ending;
  Streams streams;
};

/// Runs a command to its end, with `input` as its standard input. Throws Interrupted.
Finished run_to_end(const Command& command, const Cancellation& cancellation,
                    std::string_view input = "");

/// Quotes `word` for a POSIX shell, unless it is safe without quotes.
std::string shell_word(std::string_view word);
/// Like `shell_word`, for a command that is shown to the user. The result is valid UTF-8, and has
/// no terminal control codes.
std::string pasteable_word(std::string_view word);

}  // namespace playout
