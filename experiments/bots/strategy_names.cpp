#include "experiments/bots/strategy_names.hpp"

#include <algorithm>
#include <filesystem>

#include "base/input_error.hpp"
#include "base/text.hpp"
#include "experiments/bots/bot_names.hpp"
#include "experiments/bots/bot_player.hpp"
#include "experiments/bots/native_names.hpp"
#include "sim/sevens/strategies/built_in.hpp"

namespace playout {
namespace {

/// A bare word is a built-in strategy if there is one of that name, and else may be a folder.
bool is_bot(std::string_view text, const std::string& folder) {
  if (names_policy(text) && !names_command(text)) return false;
  if (looks_like_bot(text)) return true;
  std::error_code ignored;
  return !text.empty() && exists(std::filesystem::path(folder) / text, ignored) &&
         std::ranges::count(sevens::built_in_strategies(), lower_case(text),
                            &sevens::BuiltIn::name) == 0;
}

std::string standard_name(std::string_view text, const std::string& folder) {
  if (is_bot(trim(text), folder)) return standard_bot_name(text, folder);
  return standard_native_name(text, folder);
}

std::vector<std::string> files_behind(const std::string& name) {
  if (names_bot(name)) return bot_files(name);
  return name.starts_with('/') ? std::vector{name} : std::vector<std::string>{};
}

}  // namespace

Type strategy_type() {
  return {.placeholder = "STRATEGY", .standardise = standard_name, .input_files = files_behind};
}

Type strategy_list_type() {
  Type type = list_type(strategy_type());
  type.split = [](std::string_view text) {
    std::vector<std::string> names = split_strategies(text, ',');
    std::erase(names, "");
    return names;
  };
  return type;
}

Type opponents_type() {
  const auto standardise = [](std::string_view text, const std::string& folder) {
    std::vector<std::string> names = split_strategies(text, '+', folder);
    for (std::string& name : names) {
      if (name.find(',') != std::string::npos && !is_bot(trim(name), folder) &&
          !names_policy(name)) {
        throw InputError(quote(name) +
                         " has a comma; join opponents with +, as in lanes+first+random");
      }
      name = standard_name(name, folder);
    }
    return join(names, "+");
  };
  const auto input_files = [](const std::string& opponents) {
    std::vector<std::string> files;
    for (const std::string& name : opponent_names(opponents)) {
      std::ranges::copy(files_behind(name), std::back_inserter(files));
    }
    return files;
  };
  return {.placeholder = "STRATEGY[+...]", .standardise = standardise, .input_files = input_files};
}

std::vector<std::string> opponent_names(const std::string& opponents) {
  return split_strategies(opponents, '+');
}

bool names_bot(const std::string& name) { return looks_like_bot(name) && is_bot(name, ""); }

std::string opponents_label(const std::string& opponents) {
  return join(strategy_labels(opponent_names(opponents)), "+");
}

sevens::Strategy make_strategy(const std::string& name, sevens::Rules rules,
                               const BotOptions& bots) {
  if (names_bot(name)) {
    return bot_strategy(std::make_shared<Bot>(name, strategy_labels({name}).front(), bots));
  }
  sevens::Strategy strategy = make_native_strategy(name, rules);
  strategy.name = name;
  return strategy;
}

}  // namespace playout
