#include "experiments/sevens/strategies/maker.hpp"

#include <map>

#include <fmt/core.h>

#include "base/checksum.hpp"
#include "base/input_error.hpp"
#include "base/text.hpp"
#include "experiments/plugins/probe.hpp"
#include "experiments/sevens/rule_options.hpp"
#include "sim/sevens/notation.hpp"
#include "sim/sevens/scalar_engine.hpp"

namespace playout {
namespace {

/// The warnings that have been given, by `StrategyName::base`.
struct Remarks {
  std::map<std::string, std::atomic_flag> draws_globally;
};

/// Plays the games of seed 0 against random players, with the strategy in each seat in turn.
ProbeGame probe_game(const sevens::Strategy& strategy, sevens::Rules rules) {
  return [=](std::uint64_t game) {
    const sevens::Strategy random;
    sevens::Lineup lineup(rules.players, &random);
    lineup[game % rules.players] = &strategy;
    sevens::ScalarEngine engine(rules, 0);
    engine.play_one(lineup, game);
    return checksum(sevens::to_string(engine.history()));
  };
}

/// A ranking's table describes its behaviour fully. Other strategies in another process are not
/// probed, since they could remember the questions.
std::string behaviour_of(const StrategyName& name, const ParameterValues& values,
                         const Recipe& recipe, const StrategyMaker& maker) {
  const sevens::Strategy strategy = recipe.make({});
  if (const sevens::Ranking* const ranking = strategy.ranking()) {
    std::string ranks;
    sevens::Ranking::for_each_pattern(maker.rules, [&](sevens::Card card, sevens::CardSet held) {
      ranks += fmt::format("{} ", ranking->rank(card, held));
    });
    return fmt::format("{:016x}", checksum(ranks));
  }
  const auto& source = *name.as<SevensSource>();
  if (!source.runs_here()) return "";
  const auto start = [&] {
    // The run's log and cancellation may call its front end, which the child must not do.
    StrategyMaker apart{.rules = maker.rules, .run_cache = maker.run_cache};
    return probe_game(source.prepare(name, values, apart).make({}), maker.rules);
  };
  return probe(start, maker.options.cancellation, [&] { return source.fork_process(); });
}

/// The key has the checksums, since a contest may go on with an entry whose files have changed.
void observe(const StrategyName& name, const ParameterValues& values, const Recipe& recipe,
             const StrategyMaker& maker) {
  const std::string played = name.base + name.parameters_text();
  std::uint64_t files = 0;
  for (const Content& content : name.contents) {
    if (!content.is_incidental)
      files = checksum(std::to_string(content.checksum.value_or(0)), files);
  }
  const std::string key = fmt::format("play {} {}{}", played, files, rule_flags(maker.rules));
  if (maker.observations->contains(key)) return;
  (*maker.observations)[key] = {
      printable(played) + " has changed: it makes other moves in the same positions",
      behaviour_of(name, values, recipe, maker)};
}

}  // namespace

Description StrategyMaker::describe(const StrategyName& name) {
  const auto* const source = name.as<SevensSource>();
  return source == nullptr ? Description() : source->describe(name, *this);
}

Recipe StrategyMaker::prepare(const StrategyName& name, bool is_observed) {
  // Describing a file may start a process, so it is done only if parameters are given.
  const Description description = name.parameters.empty() ? Description() : describe(name);
  const ParameterValues values =
      description.failure.empty() ? given_values(name, description.parameters) : ParameterValues();
  const auto& source = dynamic_cast<const SevensSource&>(*name.source);
  Recipe recipe = source.prepare(name, values, *this);
  if (is_observed && observations != nullptr && source.is_users_code())
    observe(name, values, recipe, *this);
  recipe.make = [make = recipe.make, text = name.canonical()](const BotObserver& observer) {
    sevens::Strategy strategy = make(observer);
    strategy.name = text;
    return strategy;
  };
  return recipe;
}

sevens::Strategy StrategyMaker::make_working(const StrategyName& name) {
  const Recipe recipe = prepare(name);
  if (recipe.cause) std::rethrow_exception(recipe.cause);
  if (!recipe.failure.empty()) throw InputError(recipe.failure);
  return recipe.make({});
}

std::vector<sevens::Strategy> StrategyMaker::make_model(
    const std::vector<StrategyName>& opponents) {
  if (opponents.size() != 1 && std::ssize(opponents) != rules.players - 1) {
    throw InputError(fmt::format(
        "against names {} strategies for {} other seats; name one for all, or one for each",
        opponents.size(), rules.players - 1));
  }
  return list_of(opponents, [&](const StrategyName& name) {
    if (name.as<SevensSource>() != nullptr) {
      sevens::Strategy strategy = make_working(name);
      if (strategy.kind() <= sevens::Strategy::Kind::kRanking) return strategy;
    }
    throw InputError(quote(name.label) +
                     " is neither random nor a card ranking, so no search can model it");
  });
}

std::function<void()> StrategyMaker::chance_warning(const StrategyName& name) const {
  return [kept_alive = run_cache, &has_warned = run_cache->get<Remarks>().draws_globally[name.base],
          to = log, label = file_label(name)] {
    if (has_warned.test_and_set()) return;
    to.warning(printable(label) +
               " draws from random or numpy.random, so its results can't be repeated; take its "
               "chance from positions.luck");
  };
}

std::string file_label(const StrategyName& name) {
  return name.parameters.empty() ? name.label : name.label.substr(0, name.label.find(':'));
}

}  // namespace playout
