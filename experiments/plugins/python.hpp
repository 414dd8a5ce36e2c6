// Users' Python files. C++ never parses them: a PythonReader lists what a file defines, and a
// PythonWorker runs it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "experiments/process/child.hpp"

namespace playout {

/// Text files that are compiled into the program, by name.
using EmbeddedFiles = std::map<std::string, std::string_view>;

/// The Python files of this folder.
EmbeddedFiles worker_sources();

/// The environment variables that make users' code repeatable, and keep it to one thread.
std::vector<std::string> python_variables();

/// The process that runs one function of a user's file. playout_worker.py describes it.
struct PythonWorker {
  /// The game's own modules, and the name of the one that plays the function.
  EmbeddedFiles modules;
  std::string game_module;
  std::string file;
  /// Empty for whichever of the game's usual names the file defines.
  std::string function;
  /// The function's keyword arguments in JSON. With "requests", the worker answers questions about
  /// the function instead of playing.
  std::string parameters;

  /// `python` is the interpreter's path. Throws InputError if that is empty.
  Command command(const std::string& python) const;
};

/// A name that a Python file defines, assigns or imports.
struct Definition {
  std::string name;
  /// False for a function that is defined inside a class or another function.
  bool is_global = true;
  /// For a function, the arguments that have no default. Empty for any other name.
  std::optional<std::vector<std::string>> arguments;
};

/// Empty for a file that is not text.
using Definitions = std::optional<std::vector<Definition>>;

/// Lists the definitions in Python files without running them. One process reads all the files.
class PythonReader {
 public:
  /// `find_python` gives the interpreter's path. It is called when the first file is read.
  explicit PythonReader(std::function<std::string()> find_python)
      : find_python_(std::move(find_python)) {}

  /// A file that can't be opened defines nothing. Throws InputError if there is no Python.
  Definitions read(const std::string& file);

 private:
  std::function<std::string()> find_python_;
  std::optional<Child> child_;
};

}  // namespace playout
