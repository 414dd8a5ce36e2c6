#include "experiments/process/python.hpp"

#include <cstdlib>
#include <filesystem>
#include <map>
#include <mutex>

#include <unistd.h>

#include "base/input_error.hpp"
#include "base/text.hpp"
#include "experiments/process/child.hpp"

namespace playout {
namespace {

/// The working folder leaves the module path first, since it may hold anything.
constexpr const char* kProbe = R"(
import sys
assert sys.version_info >= (3, 8)
sys.path = [folder for folder in sys.path if folder]
import importlib.util
print("yes" if importlib.util.find_spec(sys.argv[1]) else "no", sys.executable)
)";

std::string variable(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

/// Every program of that name on the path, and then the system's.
std::vector<std::string> programs_named(const std::string& name) {
  if (name.find('/') != std::string::npos) return {name};
  std::vector<std::string> programs;
  for (const std::string& folder : split(variable("PATH") + ":/usr/bin", ":")) {
    const std::string path = std::filesystem::path(folder) / name;
    if (access(path.c_str(), X_OK) == 0) programs.push_back(path);
  }
  return programs;
}

Python probe(const std::string& program, const std::string& module) {
  const Finished run =
      run_to_end({.words = {program, "-B", "-c", kProbe, module}, .environment = {"PYTHONUTF8=1"}});
  const std::string answer = split(trim(run.streams.output), "\n").back();
  const bool has_module = answer.starts_with("yes /");
  if (!run.ending.succeeded() || !(has_module || answer.starts_with("no /"))) return {};
  return {answer.substr(answer.find('/')), has_module};
}

Python probe_chosen(const std::string& chosen, const std::string& place,
                    const std::string& module) {
  const std::vector<std::string> programs = programs_named(chosen);
  Python python = programs.empty() ? Python{} : probe(programs.front(), module);
  if (!python.path.empty()) return python;
  throw InputError(place + ": " + quote(chosen) +
                   " doesn't run as Python 3.8 or later; give the path of an interpreter");
}

Python search(const std::string& module, const std::string& chosen) {
  if (!chosen.empty()) return probe_chosen(chosen, "--python", module);
  if (const std::string named = variable("PLAYOUT_PYTHON"); !named.empty()) {
    return probe_chosen(named, "PLAYOUT_PYTHON", module);
  }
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

}  // namespace

Python find_python(const std::string& module, const std::string& chosen) {
  static std::mutex mutex;
  static std::map<std::pair<std::string, std::string>, Python> answers;
  const std::scoped_lock lock(mutex);
  const std::pair question(module, chosen);
  if (!answers.contains(question)) answers.emplace(question, search(module, chosen));
  return answers.at(question);
}

Type interpreter_type() {
  return {.placeholder = "PROGRAM",
          .standardise = [](std::string_view text, const std::string& folder) {
            const bool is_name = !text.empty() && text.find('/') == std::string_view::npos;
            return is_name ? std::string(text) : path_type().standardise(text, folder);
          }};
}

}  // namespace playout
