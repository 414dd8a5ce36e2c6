#include "experiments/game/cpp_module.hpp"

#include <cctype>
#include <climits>

#include <fmt/core.h>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "experiments/plugins/compiler.hpp"

namespace playout {

/// The public headers that a game may include. The build embeds them in the program.
// NOLINTNEXTLINE(misc-use-internal-linkage)
EmbeddedFiles game_headers();

namespace {

/// `hold_at` for `HoldAt` or `pig::HoldAt`, and `ucb_player` for `UCBPlayer`.
std::string snake_case(std::string_view type) {
  type.remove_prefix(type.rfind(':') + 1);
  const auto is_upper = [&](std::size_t i) { return std::isupper(type[i] & 0xFF) != 0; };
  std::string name;
  for (std::size_t i = 0; i < type.size(); ++i) {
    const bool ends_capitals = i + 1 < type.size() && std::islower(type[i + 1] & 0xFF) != 0;
    if (i > 0 && is_upper(i) && type[i - 1] != '_' && (!is_upper(i - 1) || ends_capitals))
      name += '_';
    name += type[i];
  }
  return lower_case(name);
}

CppModule load(const UserCode& code, Environment& environment) {
  const std::shared_ptr<void> symbol =
      load_symbol(compiled(code.name, game_headers(), environment.log(), environment.cancellation(),
                           environment.observations()),
                  "playout_game", code.name);
  const auto* const module =
      symbol ? *static_cast<const game::detail::Module* const*>(symbol.get()) : nullptr;
  if (module == nullptr) {
    throw InputError(code.shown() + " holds no game; include <playout/game.hpp>, and end it with " +
                     "PLAYOUT_GAME(Game, Strategy, ...)");
  }
  if (contains(std::string_view(module->names), '<')) {
    throw InputError(code.shown() + " has a template in PLAYOUT_GAME; give it an alias, as in " +
                     "`using Careful = Hold<10>;`");
  }
  std::vector<std::string> names = list_of(split(module->names, ","), snake_case);
  names.erase(names.begin());
  return {{symbol, module}, names};
}

}  // namespace

CppModule CppModule::of(const UserCode& code, Environment& environment) {
  CppModule& known = environment.cache()->get<std::map<std::string, CppModule>>()[code.name];
  if (!known.module) known = load(code, environment);
  return known;
}

std::string CppValues::declare(const Parameter& parameter) {
  if (!contains(asked, parameter.name, &Parameter::name)) asked.push_back(parameter);
  return given_.contains(parameter.name) ? given_.at(parameter.name) : parameter.default_value;
}

double CppValues::number(const char* name, Type type, double default_value) {
  Parameter parameter{name, Parameter::Type::kNumber, fmt::format("{}", default_value)};
  if (type == Type::kWhole) parameter.type = Parameter::Type::kWhole;
  if (type == Type::kFlag)
    parameter = {name, Parameter::Type::kSwitch, default_value != 0 ? "true" : "false"};
  const std::string text = declare(parameter);
  if (!given_.contains(name)) return default_value;
  return at_place(printable(name), [&]() -> double {
    const ParameterValue value = parameter.read(text);
    if (type == Type::kNumber) return std::get<double>(value);
    if (type == Type::kFlag) return std::get<bool>(value) ? 1 : 0;
    const std::int64_t whole = std::get<std::int64_t>(value);
    if (whole < INT_MIN || whole > INT_MAX) throw InputError(quote(text) + " doesn't fit an int");
    return static_cast<double>(whole);
  });
}

const char* CppValues::choice(const char* name, const char* const* words, std::size_t count) {
  if (count == 0) throw InputError(fmt::format("the choice {} has no words", quote(name)));
  const std::string text = declare({name, Parameter::Type::kText, words[0]});
  for (const char* const word : std::span(words, count)) {
    if (word == text) return word;
  }
  throw PlacedError(printable(name),
                    quote(text) + " is not a choice; " + suggest(text, {words, words + count}));
}

int CppValues::players(int least, int most) {
  if (least < 1 || least > most || most > game::detail::kMostSeats) {
    throw InputError(fmt::format("{} calls setup.players({}, {}), but a game has 1 to {} seats",
                                 setup_->code.shown(), least, most, game::detail::kMostSeats));
  }
  setup_->check_players(least, most);
  return seats = setup_->players.value_or(least);
}

std::string what_was_thrown() try { throw; } catch (const std::exception& error) {
  return "threw " + quote(error.what());
} catch (const char* const text) {
  return "threw " + quote(text);
} catch (...) {
  return "threw something that is not a std::exception";
}

}  // namespace playout
