#include "experiments/compare/roster.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "experiments/compare/vary.hpp"

namespace playout {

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
    const auto& [found, text] = environment_.products().find(study->name, settings_);
    StrategyName resolved = text.empty() ? game_->names().parse(found, environment_.parse_context())
                                         : game_->names().saved(found, text);
    for (const auto& [parameter, value] : name.parameters) resolved.set(parameter, value);
    resolved.alias = name.alias;
    resolved.label = name.label;
    return resolved;
  } catch (const InputError& error) {
    settings_.refuse(key, error.what());
  }
}

std::vector<StrategyName> Roster::contestants() const {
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

std::vector<StrategyName> Roster::variants_of(const StrategyName& given) const {
  std::vector<StrategyName> variants = {resolved("strategy", given)};
  for (const auto& [parameter, values] : values_to_try(settings_)) {
    if (!contains(game_->describe(variants.front()).parameters, parameter, &Parameter::name))
      continue;
    if (given.parameters.contains(parameter)) {
      settings_.refuse("vary", fmt::format("{} already sets {}; leave one of them out",
                                           quote(given.label), quote(parameter)));
    }
    if (variants.size() * values.size() > kMostStrategies) {
      settings_.refuse("vary", fmt::format("makes more than {} strategies; try fewer values, or "
                                           "search a range with `tune`",
                                           kMostStrategies));
    }
    for (const StrategyName& name : std::exchange(variants, {})) {
      for (const std::string& value : values) {
        StrategyName& variant = variants.emplace_back(name);
        variant.set(parameter, value);
        variant.label += fmt::format(":{}={}", parameter, variant.parameters.at(parameter));
      }
    }
  }
  return variants;
}

void Roster::require_parameter(const std::string& parameter,
                               const std::vector<StrategyName>& strategies) const {
  std::vector<std::string> lacking;
  for (const StrategyName& name : strategies) {
    const auto [parameters, failure] = game_->describe(name);
    if (contains(parameters, parameter, &Parameter::name)) return;
    if (!failure.empty()) throw InputError(failure);
    lacking.push_back(fmt::format("{} has no parameter {}; {}", printable(name.label),
                                  quote(parameter), describe(parameters)));
  }
  settings_.refuse("vary", join(lacking, "\n  "));
}

std::vector<StrategyName> Roster::opponents() const {
  const int players = game_->seats();
  std::vector<StrategyName> names = named("opponents");
  const auto seats = static_cast<std::size_t>(players - 1);
  if (names.size() == 1) names.resize(seats, StrategyName(names.front()));
  if (names.size() != seats) {
    settings_.refuse("opponents",
                     fmt::format("names {} strategies, but {} players leave {} other seats; name "
                                 "one strategy for all of them, or one for each",
                                 names.size(), players, seats));
  }
  return names;
}

std::vector<Grouping> Roster::groupings() const {
  std::vector<Grouping> chosen;
  if (!settings_.has("by")) return chosen;
  const std::vector<Grouping> all = game_->groupings();
  for (const std::string& name : settings_.list("by")) {
    if (contains(chosen, name, &Grouping::name))
      settings_.refuse("by", quote(name) + " is listed twice");
    chosen.push_back(*std::ranges::find(all, name, &Grouping::name));
  }
  return chosen;
}

Trial Roster::trial(const std::vector<StrategyName>& contestants) const {
  const auto make = [&](const StrategyName& name) {
    return name.is_self() ? AnyStrategy() : game_->make(name);
  };
  Trial trial{.game = game_,
              .logs_games = settings_.is_on("log_games"),
              .logs_moves = settings_.is_on("log_moves"),
              .groupings = groupings()};
  if (settings_.has("opponents")) trial.opponents = list_of(opponents(), make);
  trial.contestants = list_of(contestants, make);
  game_->check(trial);
  return trial;
}

StudyKind GameKind::complete(const std::string& verb, StudyKind study,
                             const Details& details) const {
  study.name = name + "." + verb;
  study.example = fmt::format("playout {} {} {}", name, verb, details.example);
  if (details.example.find("mine.py") != std::string::npos)
    study.example = example_file + "\n" + study.example;
  for (const std::vector<Option>& more :
       {details.options, {confidence_option()}, details.engine_options, {seed_option()}, options}) {
    append_all(study.options, more);
  }
  study.label_values = label_strategies;
  return study;
}

}  // namespace playout
