#include "experiments/sevens/bots/bot.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>

#include "base/input_error.hpp"
#include "base/text.hpp"

namespace playout {

namespace {

Command python_command(const PythonFunction& entry, const std::string& parameters,
                       const Python& python) {
  if (python.path.empty()) {
    throw InputError(quote(entry.file) +
                     " needs Python 3.8 or later; install python3, or name one with --python");
  }
  // Before Python 3.12 the hash of None, and so the order of a set with a pass in it, is an
  // address.
  return {
      .words = {python.path, "-u", "-c", std::string(runner_source().at("runner.py")), entry.file,
                entry.function, parameters, std::string(runner_source().at("forms.py"))},
      .folder = std::filesystem::path(entry.file).parent_path(),
      .fixed_addresses = true};
}

}  // namespace

Bot::Bot(const BotProgram& program, BotOptions options)
    : name_(program.name), label_(program.label), options_(std::move(options)) {
  const auto* const entry = std::get_if<PythonFunction>(&program.source);
  is_python_ = entry != nullptr;
  command_ = is_python_
                 ? python_command(*entry, program.parameters, options_.find_python())
                 : Command{.words = {"/bin/sh", "-c", std::get<ShellCommand>(program.source).line}};
  command_.memory_bytes = options_.memory_mib << 20;
  command_.environment = {"PYTHONHASHSEED=0",  "PYTHONDONTWRITEBYTECODE=1", "PYTHONUTF8=1",
                          "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1",    "MKL_NUM_THREADS=1"};
  if (options_.log_path && options_.log_bytes > 0) log_path_ = options_.log_path(label_);
}

bool Bot::spend(BotOptions::Seconds time) {
  const double allowances =
      std::max(1.0, static_cast<double>(games_) / BotOptions::kGamesPerTotalTime);
  return (seconds_ += time.count()) <= allowances * options_.total_time.count();
}

/// The file's own size is the measure, so the cap holds across grid points and resumed runs. A log
/// that can't be written is no reason to stop a run.
void Bot::log(std::string_view printed) {
  constexpr std::string_view kFull = "\n[cut short by --log-bytes]\n";
  const std::scoped_lock lock(log_mutex_);
  if (log_path_.empty()) return;
  std::ofstream file(log_path_, std::ios::binary | std::ios::app | std::ios::ate);
  const std::uint64_t used = static_cast<std::uint64_t>(file.tellp()) + kFull.size();
  const bool is_full = !file || used > options_.log_bytes;
  const std::uint64_t room = is_full ? 0 : options_.log_bytes - used;
  file << printed.substr(0, room);
  if (printed.size() <= room) return;
  if (!is_full) file << kFull;
  log_path_.clear();
}

}  // namespace playout
