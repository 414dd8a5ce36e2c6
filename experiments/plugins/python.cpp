#include "experiments/plugins/python.hpp"

#include <fstream>

#include <fmt/core.h>

#include "base/input_error.hpp"
#include "base/json.hpp"
#include "base/system.hpp"
#include "base/text.hpp"
#include "experiments/plugins/fault.hpp"

namespace playout {
namespace {

std::string interpreter_for(const std::string& file, const std::string& python) {
  if (!python.empty()) return python;
  throw InputError(quote(file) +
                   " needs Python 3.8 or later; install python3, or name one with --python");
}

}  // namespace

std::vector<std::string> python_variables() {
  return {"PYTHONHASHSEED=0",  "PYTHONDONTWRITEBYTECODE=1", "PYTHONUTF8=1",
          "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1",    "MKL_NUM_THREADS=1"};
}

Command PythonWorker::command(const std::string& python) const {
  Json sources = modules;
  sources.update(worker_sources());
  const std::string program =
      fmt::format("{}\nstart({}, '{}')\n", worker_sources().at("bootstrap.py"), json_text(sources),
                  game_module);
  // Before Python 3.12, the hash of None is its address. The order of a set that holds None would
  // then differ from run to run, unless the addresses are fixed.
  return {.words = {interpreter_for(file, python), "-u", "-c", program, file, function, parameters},
          .folder = std::filesystem::path(file).parent_path(),
          .fixed_addresses = true};
}

Definitions PythonReader::read(const std::string& file) {
  if (!is_file(file) || !std::ifstream(file)) return std::vector<Definition>();
  if (!child_) {
    child_.emplace(Command{.words = {interpreter_for(file, find_python_()), "-I", "-S", "-c",
                                     std::string(worker_sources().at("definitions.py"))}});
  }
  child_->send(fmt::format("{}\n{}", file.size(), file));
  Streams received;
  while (!received.output.ends_with('\n')) {
    if (child_->is_silent()) {
      throw MachineError("Python can't read " + quote(file) + "\n" +
                         indented(received.errors, "  "));
    }
    child_->listen(Cancellation::kPollInterval, received);
  }
  const auto found = parse_json(received.output);
  if (found.is_null()) return std::nullopt;
  std::vector<Definition> definitions;
  for (const Json& item : found) {
    definitions.push_back({item.at(0), item.at(1)});
    if (!item.at(2).is_null()) definitions.back().arguments.emplace(item.at(2));
  }
  return definitions;
}

}  // namespace playout
