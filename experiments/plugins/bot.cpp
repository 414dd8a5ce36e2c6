#include "experiments/plugins/bot.hpp"

#include <algorithm>
#include <fstream>

namespace playout {

Bot::Bot(Command command, std::string label, BotOptions options)
    : label_(std::move(label)), options_(std::move(options)), command_(std::move(command)) {
  command_.memory_bytes = options_.memory_mib << 20;
  command_.environment = python_variables();
  if (options_.log_path && options_.log_bytes > 0) log_path_ = options_.log_path(label_);
}

bool Bot::spend(BotOptions::Seconds time) {
  const double allowances =
      std::max(1.0, static_cast<double>(games_) / BotOptions::kGamesPerTotalTime);
  return (seconds_ += time.count()) <= allowances * options_.total_time.count();
}

/// The limit is checked against the file's size, so it holds across grid points and resumed runs. A
/// log that can't be written does not stop the run.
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
