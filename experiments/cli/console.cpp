#include "experiments/cli/console.hpp"

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <string>
#include <system_error>

#include <sys/ioctl.h>
#include <unistd.h>

#include "base/system.hpp"

namespace playout {
namespace {

constexpr std::string_view kEraseLine = "\r\x1b[K";

std::atomic<bool> status_is_showing = false;

bool is_capable_terminal(int descriptor) {
  return isatty(descriptor) == 1 && environment_variable("TERM") != "dumb";
}

/// In one write, so that lines from several threads or processes don't interleave.
void replace_status(std::string_view text) {
  const std::string bytes =
      std::string(status_is_showing.exchange(false) ? kEraseLine : "") + std::string(text);
  std::fwrite(bytes.data(), 1, bytes.size(), stderr);
}

void check_results(bool written) {
  if (!written) throw std::system_error(errno, std::generic_category(), "can't write the output");
}

}  // namespace

int terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

void print_result(std::string_view text) {
  if (status_is_showing) replace_status("");
  check_results(std::fwrite(text.data(), 1, text.size(), stdout) == text.size());
}

void flush_results() { check_results(std::fflush(stdout) == 0); }

void print_message(std::string_view line) { replace_status(std::string(line) + "\n"); }

void print_status(std::string_view line) {
  replace_status(line);
  status_is_showing = !line.empty();
}

Log console_log(bool is_quiet) {
  return {[is_quiet](Log::Level level, std::string_view line) {
    if (level != Log::Level::kStatus || !is_quiet) print_message(Log::with_prefix(level, line));
  }};
}

bool messages_go_to_terminal() { return is_capable_terminal(STDERR_FILENO); }

bool results_go_to_terminal() { return isatty(STDOUT_FILENO) == 1; }

bool results_may_use_colour() {
  return is_capable_terminal(STDOUT_FILENO) && environment_variable("NO_COLOR").empty();
}

}  // namespace playout
