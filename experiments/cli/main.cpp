#include <csignal>

#include "experiments/cli/command_line.hpp"

int main(int argc, char** argv) {
  // A limit on file size is then an error that names the file, as a full disk is.
  std::signal(SIGXFSZ, SIG_IGN);
  return playout::run_command_line({argv + 1, argv + argc});
}
