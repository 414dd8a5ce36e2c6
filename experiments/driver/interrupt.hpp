#pragma once

#include <stdexcept>

namespace playout {

class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted") {}
};

/// From now on Ctrl-C and SIGTERM ask the work to stop; a second one ends the process at once.
void catch_interrupts();

bool interrupt_requested();

}  // namespace playout
