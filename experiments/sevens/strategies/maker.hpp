// From a strategy's name to the strategy.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>

#include "base/log.hpp"
#include "experiments/sevens/bots/bot_player.hpp"
#include "experiments/sevens/strategies/host_function.hpp"
#include "experiments/sevens/strategies/module.hpp"
#include "experiments/sevens/strategies/python_forms.hpp"
#include "experiments/sevens/strategies/scorer.hpp"

namespace playout {

/// What is slow to find out, and holds for a whole run.
struct StrategyCache {
  std::map<std::string, StrategyModule> modules;
  std::map<std::string, PythonAnswer> answers;
  /// The rankings whose many levels have had their note.
  std::set<std::string> noted;
  /// Whether each scorer has been warned about its chance.
  std::map<std::string, std::atomic_flag> warned;
};

/// Makes strategies for one set of rules, on one thread. They may outlive it. No name may stand for
/// a study, for `self` or for `clairvoyant`.
///
/// A mistake in a name or a C++ file throws InputError. A Python file that fails still gives a
/// strategy, which throws BotFault at its first turn, so that a contest can go on without it.
class StrategyMaker {
 public:
  StrategyMaker(sevens::Rules rules, BotOptions options, Log log = {},
                std::shared_ptr<StrategyCache> cache = std::make_shared<StrategyCache>())
      : rules_(rules),
        options_(std::move(options)),
        log_(std::move(log)),
        cache_(std::move(cache)) {}

  const BotOptions& options() const { return options_; }

  sevens::Strategy make(const StrategyName& name, const BotObserver& observer = {});

  /// Null unless the strategy has processes, or is a user's that is asked one turn at a time. Each
  /// strategy that it makes has processes of its own, which end with it.
  ObservedStrategy make_observed(const StrategyName& name);

  /// How a search takes these opponents to play: one for all the other seats, or one for each.
  /// Throws InputError unless each is `random` or a ranking.
  std::vector<sevens::Strategy> make_model(const std::vector<StrategyName>& opponents);

  /// Those of a Python file that fails are unknown, so it has none here.
  ParameterList parameters_of(const StrategyName& name);

  /// These throw InputError if a Python file fails, for a caller that can't wait for a game. The
  /// first only loads it, and the second makes it ready to play.
  void require_described(const StrategyName& name);
  void require_loaded(const StrategyName& name);

 private:
  std::shared_ptr<Bot> make_bot(const StrategyName& name);
  /// Null unless it is a scorer in a file. Makes a pool with this listener.
  std::function<std::shared_ptr<ScorerPool>(const BotProcess::Listener&)> pools_for(
      const StrategyName& name);
  HostFunction::Use use_of(const StrategyName& name);
  sevens::Strategy make_unnamed(const StrategyName& name, const BotObserver& observer);
  sevens::Strategy make_python(const StrategyName& name, const BotObserver& observer);
  sevens::Strategy failed(const StrategyName& name, const PythonAnswer& answer,
                          const BotObserver& observer) const;
  std::function<void()> chance_warning(const StrategyName& name) const;
  void note_levels(const StrategyName& name, const sevens::Ranking& ranking);

  const StrategyModule& module_of(const StrategyName& name);
  const PythonAnswer& description_of(const StrategyName& name);
  const PythonAnswer& table_of(const StrategyName& name);
  PythonInspector& inspector_for(const StrategyName& name);

  sevens::Rules rules_;
  BotOptions options_;
  Log log_;
  std::shared_ptr<StrategyCache> cache_;
  /// Only the latest is kept, so that a contest's entries don't all hold a process.
  std::string inspected_;
  std::unique_ptr<PythonInspector> inspector_;
  std::map<std::string, std::shared_ptr<ScorerPool>> pools_;
};

}  // namespace playout
