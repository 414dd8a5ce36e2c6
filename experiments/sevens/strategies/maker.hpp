// From a strategy's name to a Sevens strategy.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include <unistd.h>

#include "base/log.hpp"
#include "base/observations.hpp"
#include "base/stash.hpp"
#include "experiments/plugins/bot.hpp"
#include "experiments/plugins/parameters.hpp"
#include "sim/sevens/strategy.hpp"

namespace playout {

/// A strategy that is ready to be made, as often as it is needed.
struct Recipe {
  /// Any thread may call it. A strategy that has an observer also has processes of its own.
  std::function<sevens::Strategy(const BotObserver&)> make;
  /// Why a Python file can't play, or "". Its strategy then throws BotFault at its first turn, so
  /// that a contest can go on without it.
  std::string failure;
  /// What a function of this process threw. A study that can't go on throws it again.
  std::exception_ptr cause;
};

/// For a strategy that reports nothing to an observer.
inline Recipe recipe_for(const sevens::Strategy& strategy) {
  return {[strategy](const BotObserver&) { return strategy; }};
}

/// For a user's ranking, given a rank for each pattern.
inline Recipe recipe_for(std::span<const std::uint16_t> ranks) {
  return recipe_for(sevens::ranked_by(std::make_shared<const sevens::Ranking>(ranks)));
}

/// Makes strategies for one set of rules, on one thread. They may outlive it. Its functions throw
/// InputError for a mistake in a name or in a C++ file.
struct StrategyMaker {
  sevens::Rules rules;
  BotOptions options;
  Log log;
  /// Where sources keep what is slow to find out: for the whole run, and for this maker alone.
  std::shared_ptr<Stash> run_cache = std::make_shared<Stash>();
  Stash own_cache;
  /// If set, it gets what `prepare` finds out about users' code.
  Observations* observations = nullptr;

  Description describe(const StrategyName& name);
  /// The name's source must be a SevensSource.
  Recipe prepare(const StrategyName& name, bool is_observed = true);
  sevens::Strategy make(const StrategyName& name) { return prepare(name).make({}); }
  /// The same, but throws InputError at once if a Python file fails.
  sevens::Strategy make_working(const StrategyName& name);

  /// How a search expects these opponents to play: one for all the other seats, or one for each.
  /// Each must be `random` or a ranking.
  std::vector<sevens::Strategy> make_model(const std::vector<StrategyName>& opponents);

  /// What to call if a numpy strategy draws from a global generator. It warns once in a run.
  std::function<void()> chance_warning(const StrategyName& name) const;
};

/// A source that gives Sevens strategies.
class SevensSource : public Source {
 public:
  virtual Description describe(const StrategyName& /*name*/, StrategyMaker& /*maker*/) const {
    return {};
  }
  /// `values` are those that the name gives, already checked against the description.
  virtual Recipe prepare(const StrategyName& name, const ParameterValues& values,
                         StrategyMaker& maker) const = 0;

  virtual bool is_users_code() const { return true; }
  virtual bool starts_processes() const { return false; }
  /// Calls fork, with whatever its code needs to go on running in the child.
  virtual pid_t fork_process() const { return fork(); }
  /// Whether its code runs in this process.
  virtual bool runs_here() const { return false; }
};

/// The label without the parameters, for a log or a message that all their values share.
std::string file_label(const StrategyName& name);

}  // namespace playout
