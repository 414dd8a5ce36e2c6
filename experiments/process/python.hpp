// Finding a Python 3. The first on the path is often not the one that has the packages.
#pragma once

#include <string>

#include "experiments/config/option.hpp"

namespace playout {

struct Python {
  /// The interpreter itself, past any wrapper script. Empty if there is none.
  std::string path;
  bool has_module = false;
};

/// The interpreter that the user chose, by `chosen` or else by PLAYOUT_PYTHON; one that doesn't run
/// throws InputError. With no choice, the first on the path that has `module`, or else the first.
/// Answers are remembered.
Python find_python(const std::string& module, const std::string& chosen = "");

/// A program's name, or its path made absolute.
Type interpreter_type();

}  // namespace playout
