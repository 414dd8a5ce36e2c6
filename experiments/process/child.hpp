// Other programs, run so that neither they nor what they start can outlive this one.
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
  /// `NAME=value`, over this process's own environment.
  std::vector<std::string> environment;
  /// The most private memory that each of its processes may map, or 0 for no limit.
  std::uint64_t memory_bytes = 0;
  /// Asks for the same addresses in every run, for a program that hashes them.
  bool fixed_addresses = false;
};

/// The machine had no files, processes or memory to spare. It is no fault of the command's.
class StartError : public std::system_error {
 public:
  explicit StartError(int error);
};

/// The bytes that this process's own limits leave to a child.
std::uint64_t memory_allowed();
/// How many processes the kernel has ever killed for want of memory.
std::uint64_t kills_for_memory();

/// How a process ended.
struct Ending {
  /// The exit status, or 0 if a signal killed the process.
  int status = 0;
  int signal = 0;

  bool succeeded() const { return status == 0 && signal == 0; }
  /// "exited with status 3".
  std::string describe() const;
};

/// What a child has written to its standard output and its standard error.
struct Streams {
  std::string output;
  std::string errors;
};

/// A running command, in a process group of its own, with a pipe for each standard stream. The
/// group is killed when this object goes, or when this process dies, even by SIGKILL. No call
/// blocks for longer than it is told to. Only the constructor throws, and only StartError.
class Child {
 public:
  /// A program that can't be run exits with status 127, and says why on its standard error.
  explicit Child(const Command& command);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// What the pipe can't take yet goes during later calls of `listen`.
  void send(std::string_view bytes);
  /// Ends its input, after all that was sent.
  void close_input();

  /// Waits for the child to write, appends what it wrote, and returns whether anything happened.
  bool listen(std::chrono::milliseconds patience, Streams& heard);
  bool output_is_closed() const { return output_.read_end < 0; }
  bool is_silent() const { return output_is_closed() && errors_.read_end < 0; }

  /// Keeps the child on the core that the calling thread is now on, or frees it again. When two
  /// processes take turns every few microseconds, waking a second core costs more than it gains.
  void share_core(bool is_shared);

  /// Empty while it runs.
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

/// `word` as a POSIX shell must be given it: as it stands where that is safe, else in quotes.
std::string shell_word(std::string_view word);
/// The same for a command that is shown: valid UTF-8, with nothing that could steer a terminal.
std::string pasteable_word(std::string_view word);

}  // namespace playout
