#include "experiments/process/python.hpp"

#include <unistd.h>

#include "base/input_error.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "experiments/process/child.hpp"

namespace playout {
namespace {

/// The script first removes the working folder from the module path, since a file there could hide
/// a standard module.
constexpr const char* kProbe = R"(
import sys
assert sys.version_info >= (3, 8)
sys.path = [folder for folder in sys.path if folder]
import importlib.util, re
name, _, least = sys.argv[1].partition(">=")
def numbers(version):
    return [int(digits) for digits in re.findall("[0-9]+", version)]
try:
    has = importlib.util.find_spec(name) and (
        not least or numbers(importlib.import_module(name).__version__) >= numbers(least))
except Exception:
    has = False
print("yes" if has else "no", sys.executable)
)";

/// Every program of that name on the path, and then in /usr/bin.
std::vector<std::string> programs_named(const std::string& name) {
  if (name.find('/') != std::string::npos) return {name};
  std::vector<std::string> programs;
  for (const std::string& folder : split(environment_variable("PATH") + ":/usr/bin", ":")) {
    const std::string path = std::filesystem::path(folder) / name;
    if (access(path.c_str(), X_OK) == 0) programs.push_back(path);
  }
  return programs;
}

}  // namespace

Python PythonFinder::find(const std::string& module, const std::string& chosen) {
  const std::pair question(module, chosen);
  if (!answers_.contains(question)) answers_.emplace(question, search(module, chosen));
  return answers_.at(question);
}

Python PythonFinder::search(const std::string& module, const std::string& chosen) const {
  const std::string named = chosen.empty() ? environment_variable("PLAYOUT_PYTHON") : chosen;
  if (!named.empty()) {
    const std::vector<std::string> programs = programs_named(named);
    Python python = programs.empty() ? Python{} : probe(programs.front(), module);
    if (!python.path.empty()) return python;
    throw InputError((chosen.empty() ? "PLAYOUT_PYTHON: " : "--python: ") + quote(named) +
                     " doesn't run as Python 3.8 or later; give the path of an interpreter");
  }
  if (!known_.empty()) return {known_, true};
  Python first;
  for (const char* name : {"python3", "python"}) {
    for (const std::string& program : programs_named(name)) {
      Python python = probe(program, module);
      if (python.has_module) return python;
      if (first.path.empty()) first = python;
    }
  }
  return first;
}

Python PythonFinder::probe(const std::string& program, const std::string& module) const {
  const Finished run =
      run_to_end({.words = {program, "-B", "-c", kProbe, module}, .environment = {"PYTHONUTF8=1"}},
                 cancellation_);
  const std::string answer = split(trim(run.streams.output), "\n").back();
  const bool has_module = answer.starts_with("yes /");
  if (!run.ending.succeeded() || !(has_module || answer.starts_with("no /"))) return {};
  return {answer.substr(answer.find('/')), has_module};
}

}  // namespace playout
