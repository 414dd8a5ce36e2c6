// Finding a Python 3. The first on the path is often not the one that has the packages.
#pragma once

#include <map>
#include <string>
#include <utility>

#include "base/cancellation.hpp"

namespace playout {

struct Python {
  /// The interpreter itself, past any wrapper script. Empty if there is none.
  std::string path;
  bool has_module = false;
};

/// Remembers its answers, since each starts an interpreter or several.
class PythonFinder {
 public:
  /// A `known` interpreter is taken on trust, unless the user chooses one.
  explicit PythonFinder(Cancellation cancellation, std::string known = "")
      : cancellation_(std::move(cancellation)), known_(std::move(known)) {}

  /// The interpreter that the user chose, by `chosen` or else by PLAYOUT_PYTHON; one that doesn't
  /// run throws InputError. With no choice, the first on the path that has `module`, or else the
  /// first. A module may have a least version: `matplotlib>=3.4`.
  Python find(const std::string& module, const std::string& chosen);

 private:
  Python search(const std::string& module, const std::string& chosen) const;
  Python probe(const std::string& program, const std::string& module) const;

  Cancellation cancellation_;
  std::string known_;
  std::map<std::pair<std::string, std::string>, Python> answers_;
};

}  // namespace playout
