#include "experiments/output/console.hpp"

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <system_error>

#include <unistd.h>

namespace playout {
namespace {

constexpr std::string_view kEraseLine = "\r\x1b[K";

std::atomic<bool> status_is_showing = false;
std::atomic<bool> is_silenced = false;

bool is_capable_terminal(int descriptor) {
  const char* const kind = std::getenv("TERM");
  return isatty(descriptor) == 1 && (kind == nullptr || std::string_view(kind) != "dumb");
}

/// In one write, so that lines from several threads or processes don't interleave.
void replace_status(std::string_view text) {
  if (is_silenced) return;
  const std::string bytes =
      std::string(status_is_showing.exchange(false) ? kEraseLine : "") + std::string(text);
  std::fwrite(bytes.data(), 1, bytes.size(), stderr);
}

void check_results(bool written) {
  if (!written) throw std::system_error(errno, std::generic_category(), "can't write the output");
}

}  // namespace

void print_result(std::string_view text) {
  if (is_silenced) return;
  if (status_is_showing) replace_status("");
  check_results(std::fwrite(text.data(), 1, text.size(), stdout) == text.size());
}

void flush_results() { check_results(std::fflush(stdout) == 0); }

void print_message(std::string_view line) { replace_status(std::string(line) + "\n"); }

void print_status(std::string_view line) {
  replace_status(line);
  status_is_showing = !line.empty();
}

void silence_console() { is_silenced = true; }

bool messages_go_to_terminal() { return is_capable_terminal(STDERR_FILENO); }

bool results_may_use_colour() {
  const char* const no_colour = std::getenv("NO_COLOR");
  return is_capable_terminal(STDOUT_FILENO) && (no_colour == nullptr || *no_colour == '\0');
}

}  // namespace playout
