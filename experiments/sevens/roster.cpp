#include "experiments/sevens/roster.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "experiments/sevens/vary.hpp"
#include "sim/sevens/vector_engine.hpp"

namespace playout {

Roster::Roster(const Settings& settings, Environment& environment, const Results* results)
    : settings_(settings),
      environment_(environment),
      maker_{rules_from(settings), bot_options_from(settings, environment, results),
             environment.log(), environment.cache()} {}

std::vector<StrategyName> Roster::named(std::string_view key) const {
  return list_of(strategy_names(settings_, key), std::bind_front(&Roster::resolved, this, key));
}

StrategyName Roster::resolved(std::string_view key, const StrategyName& name) const {
  const auto* const study = name.as<EarlierStudy>();
  if (study == nullptr) {
    StrategyName same = name;
    if (same.against.empty()) return same;
    for (StrategyName& other : same.against) other = resolved(key, other);
    same.parameters["against"] = join(list_of(same.against, &StrategyName::canonical), "+");
    return same;
  }
  try {
    const auto& [found, policy] = environment_.products().find(study->name, settings_);
    StrategyName resolved = policy.empty()
                                ? sevens_names().parse(found, environment_.parse_context())
                                : sevens_names().saved(found, policy);
    for (const auto& [parameter, value] : name.parameters) resolved.set(parameter, value);
    resolved.alias = name.alias;
    resolved.label = name.label;
    return resolved;
  } catch (const InputError& error) {
    settings_.refuse(key, error.what());
  }
}

std::vector<StrategyName> Roster::contestants() {
  for (const Variation& variation : values_to_try(settings_)) {
    require_parameter(variation.parameter, named("strategy"));
  }
  std::vector<StrategyName> all;
  for (const StrategyName& given : strategy_names(settings_, "strategy")) {
    append_all(all, variants_of(given));
  }
  if (all.empty() || all.size() > kMostStrategies) {
    settings_.refuse("strategy", fmt::format("lists {} strategies; expected 1 to {}", all.size(),
                                             kMostStrategies));
  }
  for (const StrategyName& name : all) {
    if (std::ranges::count(all, name.label, &StrategyName::label) == 1) continue;
    settings_.refuse("strategy", quote(name.label) + " is listed twice");
  }
  return all;
}

std::vector<StrategyName> Roster::variants_of(const StrategyName& given) {
  std::vector<StrategyName> variants = {resolved("strategy", given)};
  for (const auto& [parameter, values] : values_to_try(settings_)) {
    if (!contains(maker_.describe(variants.front()).parameters, parameter, &Parameter::name))
      continue;
    if (given.parameters.contains(parameter)) {
      settings_.refuse("vary", fmt::format("{} already sets {}; leave one of them out",
                                           quote(given.label), quote(parameter)));
    }
    if (variants.size() * values.size() > kMostStrategies) {
      settings_.refuse("vary", fmt::format("makes more than {} strategies; try fewer values, or "
                                           "search a range with `playout sevens tune`",
                                           kMostStrategies));
    }
    for (const StrategyName& name : std::exchange(variants, {})) {
      for (const std::string& value : values) {
        variants.push_back(with_parameter(name, parameter, value));
      }
    }
  }
  return variants;
}

void Roster::require_parameter(const std::string& parameter,
                               const std::vector<StrategyName>& strategies) {
  std::vector<std::string> lacking;
  for (const StrategyName& name : strategies) {
    const auto [parameters, failure] = maker_.describe(name);
    if (contains(parameters, parameter, &Parameter::name)) return;
    if (!failure.empty()) throw InputError(failure);
    lacking.push_back(fmt::format("{} has no parameter {}; {}", printable(name.label),
                                  quote(parameter), describe(parameters)));
  }
  settings_.refuse("vary", join(lacking, "\n  "));
}

std::vector<StrategyName> Roster::opponents() const {
  const int players = rules_from(settings_).players;
  std::vector<StrategyName> names = named("opponents");
  const auto seats = static_cast<std::size_t>(players - 1);
  if (names.size() == 1) names.resize(seats, StrategyName(names.front()));
  if (names.size() != seats) {
    settings_.refuse("opponents", fmt::format("names {} strategies, but {} players leave {} other "
                                              "seats; name one for all, or one for each",
                                              names.size(), players, seats));
  }
  return names;
}

sevens::Strategy Roster::make(const StrategyName& name) {
  sevens::Strategy strategy = maker_.make(name);
  const std::string engine = settings_.text_or_empty("engine");
  if ((engine == "vector" || engine == "gpu") && !sevens::VectorEngine::can_play(strategy)) {
    maker_.make_working(name);
    settings_.refuse("engine", fmt::format("the {} engine can't run {}; use auto", engine,
                                           quote(name.canonical())));
  }
  return strategy;
}

Trial Roster::trial(const std::vector<StrategyName>& contestants) {
  Trial trial{.rules = rules_from(settings_), .seed = settings_.count("seed")};
  const std::string engine = settings_.text_or_empty("engine");
  if (engine == "scalar") trial.engine = EngineChoice::kScalar;
  if (settings_.has("deal")) {
    if (engine == "vector" || engine == "gpu") {
      settings_.refuse("engine", "only the scalar engine plays a fixed deal; use auto");
    }
    trial.hands = deal_from(settings_).hands;
  }
  if (settings_.has("opponents")) {
    for (const StrategyName& name : opponents()) {
      trial.opponents.push_back(name.is_self() ? std::nullopt : std::optional(make(name)));
    }
  }
  for (const StrategyName& name : contestants) trial.contestants.push_back(make(name));
  return trial;
}

StrategyName with_parameter(StrategyName name, const std::string& parameter,
                            const std::string& value) {
  name.set(parameter, value);
  name.label += fmt::format(":{}={}", parameter, name.parameters.at(parameter));
  return name;
}

}  // namespace playout
