// Users' Python files. Only Python reads them: a reader parses a file, and a worker runs it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "experiments/process/child.hpp"

namespace playout {

/// Texts that the build compiles in, by the names of their files.
using EmbeddedFiles = std::map<std::string, std::string_view>;

/// The Python files of this folder.
EmbeddedFiles worker_sources();

/// The environment in which users' code repeats its results, and keeps to one core.
std::vector<std::string> python_variables();

/// The process that runs one function of a user's file. playout_worker.py describes it.
struct PythonWorker {
  /// The game's own modules, and the name of the one that plays the function.
  EmbeddedFiles modules;
  std::string game_module;
  std::string file;
  /// Empty for whichever of the game's usual names the file defines.
  std::string function;
  /// The function's keyword arguments in JSON, or "requests".
  std::string parameters;

  /// `python` is the interpreter's path. Throws InputError if that is empty.
  Command command(const std::string& python) const;
};

/// A name that a Python file defines, assigns or imports.
struct Definition {
  std::string name;
  /// False for a function that is defined inside a class or another function.
  bool is_global = true;
  /// Of a function: the arguments that have no default.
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
