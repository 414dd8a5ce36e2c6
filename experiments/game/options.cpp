#include "experiments/game/options.hpp"

#include <cctype>

#include <fmt/core.h>

#include "experiments/compare/vary.hpp"
#include "experiments/plugins/source_files.hpp"
#include "experiments/process/child.hpp"

namespace playout {
namespace {

constexpr int kUsualMaxTurns = 10'000;
constexpr double kUsualMoveTime = 10;

std::vector<Content> contents_of_code(const std::string& path, const ParseContext& context) {
  require_present(path);
  const FileKind kind = file_kind_of(path);
  if (kind == FileKind::kCpp) return contents_of(cpp_files_of(path), context);
  if (kind == FileKind::kPython) return contents_of(python_files_around(path), context);
  throw InputError(quote(path) + " is neither a .cpp nor a .py file");
}

class UserGameNames : public NameReader {
  bool is_built_in(const std::string& word) const override {
    const auto is_name_character = [](unsigned char c) {
      return std::isalnum(c) || c == '_' || c > 127;
    };
    return !word.empty() && word != "self" && std::ranges::all_of(word, is_name_character);
  }

  StrategyName built_in(std::string_view word) const override {
    const std::string lower = lower_case(word);
    const std::string name = lower == "random" || lower == "mcts" ? lower : std::string(word);
    return {std::make_shared<UserSource>(UserCode{}, name), name};
  }

  StrategyName file(const std::string& path, std::vector<std::string>& parts,
                    const ParseContext& context) const override {
    std::string strategy;
    if (!parts.empty() && !contains(parts.front(), '=')) {
      strategy = parts.front();
      parts.erase(parts.begin());
    }
    return {.source = std::make_shared<UserSource>(UserCode{path}, strategy),
            .base = strategy.empty() ? path : path + ":" + strategy,
            .contents = contents_of_code(path, context)};
  }
};

Value parse_game_file(std::string_view text, const ParseContext& context) {
  if (!text.starts_with("function:")) {
    const UserCode code{context.absolute_path(text)};
    return {code.name, code.shown(), contents_of_code(code.name, context), code};
  }
  const StrategyName lent = user_game_names().parse(text, context);
  if (const auto* const source = lent.as<UserSource>())
    return {lent.base, lent.label, lent.contents, source->code};
  throw InputError(quote(lent.label) + " is not a game; give a class or a file");
}

Value parse_rule(std::string_view text, const ParseContext& /*context*/) {
  const std::vector<std::string> sides = split(text, "=");
  if (sides.size() != 2 || sides[0].empty() || contains(split(sides[1], ","), ""))
    throw InputError(quote(text) + " is not a rule and its values, as in goal=50,100");
  for (const std::string& value : split(sides[1], ",")) {
    if (value.size() == 3 && value[0] == '0' && std::isdigit(value[1] & 0xFF) != 0)
      throw InputError(quote(text) + " has a comma inside a number; write 1000, not 1,000");
  }
  if (sides[0] == "players")
    throw InputError("players is not a rule; set the number of seats with the option players");
  return {sides[0] + "=" + join(split(sides[1], ","), ",")};
}

}  // namespace

const NameReader& user_game_names() {
  static const UserGameNames names;
  return names;
}

std::vector<Option> user_game_options() {
  OptionType seconds = number_type(0, 1e9);
  seconds.placeholder = "SECONDS";
  std::vector<Option> options = {{"file", "the game: a .cpp or .py file",
                                  OptionType{.placeholder = "FILE", .parse = parse_game_file},
                                  kNoDefault, Effect::kResults, kRequired | kPositional}};
  append_all(
      options,
      all_in_group(
          HelpGroup::kRules,
          {{"rule", "values of one of the game's rules, such as goal=50,100; may be repeated",
            OptionType{
                .placeholder = "NAME=X,...", .parse = parse_rule, .split = split_assignments},
            kNoDefault, Effect::kRows, kNamesOptions | kTakesTable},
           {"players", "seats at the table (default: the game's own)",
            count_type(1, game::detail::kMostSeats)},
           {"objective", "what is compared, and what mcts plays for",
            choice_type({"wins", "score"}), "wins"},
           {"max_turns", "stop a game after this many turns, and count it as a draw",
            count_type(1, 1'000'000'000), std::to_string(kUsualMaxTurns)}}));
  append_all(
      options,
      all_in_group(
          HelpGroup::kBots,
          {{"python",
            "the Python that runs a .py game (default: PLAYOUT_PYTHON, or the first python3 that "
            "has numpy)",
            program_type(), kNoDefault, Effect::kSpeed},
           {"move_time", "time that one call of a Python game or strategy may take", seconds,
            fmt::format("{}", kUsualMoveTime), Effect::kSpeed}}));
  return options;
}

GameSetup setup_from(const Settings& settings) {
  GameSetup setup{.code = std::any_cast<UserCode>(settings.at("file").values.front().parsed),
                  .rules = settings.named_by("rule"),
                  .seed = settings.count("seed"),
                  .max_turns = settings.integer("max_turns"),
                  .plays_for_score = settings.text("objective") == "score",
                  .python = settings.text_or_empty("python"),
                  .move_time = settings.number("move_time")};
  if (settings.has("players")) setup.players = settings.integer("players");
  return setup;
}

std::string replay_command(const GameSetup& setup, Players players) {
  std::string command = "playout game replay " + pasteable_word(setup.code.name);
  const auto add = [&](std::string_view key, const auto& value) {
    command += fmt::format(" {} {}", flag_for(key), pasteable_word(fmt::format("{}", value)));
  };
  for (const Player* const player : players) add("seat", player->name.canonical());
  for (const auto& [name, text] : setup.rules) add("rule", fmt::format("{}={}", name, text));
  if (setup.players) add("players", *setup.players);
  if (setup.plays_for_score) add("objective", "score");
  if (setup.max_turns != kUsualMaxTurns) add("max_turns", setup.max_turns);
  if (!setup.python.empty()) add("python", setup.python);
  if (setup.move_time != kUsualMoveTime) add("move_time", setup.move_time);
  add("seed", setup.seed);
  return command + " --game ";
}

}  // namespace playout
