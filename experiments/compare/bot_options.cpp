#include "experiments/compare/bot_options.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/process/child.hpp"

namespace playout {
namespace {

std::string log_name(std::string label) {
  std::ranges::replace_if(
      label, [](unsigned char c) { return c < ' ' || c == '/' || c == '\\'; }, '_');
  return fmt::format("logs/{}.log", start_of(label, 100));
}

}  // namespace

std::vector<Option> bot_options(Effect limits) {
  std::vector<Option> options;
  const BotOptions usual;
  const auto add_time = [&](const char* name, const char* help, BotOptions::Seconds default_value) {
    OptionType seconds = number_type(0, 1e9);
    seconds.placeholder = "SECONDS";
    options.push_back({name, help, seconds, fmt::format("{}", default_value.count()), limits});
  };
  options.push_back({"python",
                     "the Python that runs entries (default: PLAYOUT_PYTHON, or the first python3 "
                     "that has numpy)",
                     program_type(), kNoDefault, Effect::kSpeed});
  add_time("start_time", "time that a bot may take to load", usual.start_time);
  add_time("move_time", "time that a bot may take for one move", usual.move_time);
  add_time("total_time", "time that a bot may take for all its moves in 1,000 games",
           usual.total_time);
  options.push_back({"memory", "MiB that each process of a bot may use", count_type(16, 1 << 24),
                     std::to_string(usual.memory_mib), limits});
  options.push_back({"reply_bytes", "the longest line that a bot may send", count_type(16, 1 << 24),
                     std::to_string(usual.reply_bytes), limits});
  options.push_back({"log_bytes", "how many bytes of a bot's output are kept in the --out folder",
                     count_type(0, 1ULL << 40), std::to_string(usual.log_bytes), Effect::kSpeed});
  return all_in_group(HelpGroup::kBots, options);
}

BotOptions bot_options_from(const Settings& settings, Environment& environment,
                            const Results* results) {
  using Seconds = BotOptions::Seconds;
  const std::string python = settings.text_or_empty("python");
  BotOptions options{.start_time = Seconds(settings.number("start_time")),
                     .move_time = Seconds(settings.number("move_time")),
                     .total_time = Seconds(settings.number("total_time")),
                     .memory_mib = settings.count("memory"),
                     .reply_bytes = settings.count("reply_bytes"),
                     .log_bytes = settings.count("log_bytes"),
                     .cancellation = environment.cancellation(),
                     .find_python = environment.parse_context(python).find_python};
  for (const Option& option : bot_options()) {
    if (!settings.has(option.name) || option.name == "log_bytes") continue;
    const std::string& value = settings.text(option.name);
    if (value != option.default_value) {
      options.flags += fmt::format(" {} {}", flag_for(option.name), pasteable_word(value));
    }
  }
  if (results != nullptr) {
    options.log_path = [results](const std::string& label) {
      return results->file(log_name(label));
    };
  }
  return options;
}

}  // namespace playout
