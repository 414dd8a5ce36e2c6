// Finding a Python 3. The first on the path is often not the one that has the packages.
#pragma once

#include <map>
#include <string>
#include <utility>

#include "base/cancellation.hpp"

namespace playout {

struct Python {
  /// The path of the real interpreter, and not of a wrapper script. Empty if there is no Python.
  std::string path;
  bool has_module = false;
};

/// Caches its answers, since each search starts at least one interpreter.
class PythonFinder {
 public:
  /// The `known` interpreter, if any, is used without a check, unless the user chooses another.
  explicit PythonFinder(Cancellation cancellation, std::string known = "")
      : cancellation_(std::move(cancellation)), known_(std::move(known)) {}

  /// Returns the interpreter that `chosen` names, or else PLAYOUT_PYTHON, and throws InputError if
  /// it doesn't run. If neither is set, returns the first interpreter on the path that has
  /// `module`, or else the first on the path. `module` may include a lowest version:
  /// `matplotlib>=3.4`.
  Python find(const std::string& module, const std::string& chosen);

 private:
  Python search(const std::string& module, const std::string& chosen) const;
  Python probe(const std::string& program, const std::string& module) const;

  Cancellation cancellation_;
  std::string known_;
  std::map<std::pair<std::string, std::string>, Python> answers_;
};

}  // namespace playout
