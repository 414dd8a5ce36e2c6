#include "experiments/bots/bot_options.hpp"

#include <fmt/core.h>

#include "experiments/output/results.hpp"
#include "experiments/process/child.hpp"
#include "experiments/process/python.hpp"

namespace playout {
namespace {

std::string log_name(const std::string& label) {
  constexpr std::size_t kLongest = 100;
  std::string name;
  for (const char c : label) {
    const bool starts_character = (c & 0xC0) != 0x80;
    if (name.size() >= kLongest && starts_character) break;
    const bool is_unfit = static_cast<unsigned char>(c) < ' ' || c == '/' || c == '\\';
    name += is_unfit ? '_' : c;
  }
  return "logs/" + name + ".log";
}

}  // namespace

std::vector<Option> with_bot_options(std::vector<Option> options, Effect limits) {
  const BotOptions usual;
  const auto add_time = [&](const char* name, const char* help, BotOptions::Seconds fallback) {
    Type seconds = number_type(0, 1e9);
    seconds.placeholder = "SECONDS";
    options.push_back({name, help, seconds, fmt::format("{}", fallback.count()), limits});
  };
  options.push_back({.name = "python",
                     .help = "runs Python entries (default: PLAYOUT_PYTHON, or the first python3 "
                             "that has numpy)",
                     .type = interpreter_type(),
                     .effect = Effect::kSpeed});
  add_time("start_time", "time that a bot may take to load", usual.start_time);
  add_time("move_time", "time that a bot may take over one move", usual.move_time);
  add_time("total_time", "time that a bot may take over all its moves, for each 1,000 games",
           usual.total_time);
  options.push_back({"memory", "MiB that each process of a bot may use", count_type(16, 1 << 24),
                     std::to_string(usual.memory_mib), limits});
  options.push_back({"reply_bytes", "the longest line that a bot may send", count_type(16, 1 << 24),
                     std::to_string(usual.reply_bytes), limits});
  options.push_back({"log_bytes", "how much of what a bot prints is kept under --out",
                     count_type(0, 1ULL << 40), std::to_string(usual.log_bytes), Effect::kSpeed});
  return options;
}

BotOptions bot_options_from(const Settings& settings, const Results* results) {
  using Seconds = BotOptions::Seconds;
  if (!settings.has("move_time")) return {};
  BotOptions options{.python = settings.has("python") ? settings.text("python") : "",
                     .start_time = Seconds(settings.number("start_time")),
                     .move_time = Seconds(settings.number("move_time")),
                     .total_time = Seconds(settings.number("total_time")),
                     .memory_mib = settings.count("memory"),
                     .reply_bytes = settings.count("reply_bytes"),
                     .log_bytes = settings.count("log_bytes")};
  for (const Option& option : with_bot_options({})) {
    if (!settings.has(option.name) || option.name == "log_bytes") continue;
    const std::string& value = settings.text(option.name);
    if (value != option.fallback) {
      options.flags += fmt::format(" {} {}", flag_for(option.name), shell_word(value));
    }
  }
  if (settings.has("deal")) options.flags += " --deal " + shell_word(settings.text("deal"));
  if (results != nullptr) {
    options.log_path = [results](const std::string& label) {
      return results->file(log_name(label));
    };
  }
  return options;
}

}  // namespace playout
