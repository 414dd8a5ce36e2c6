// From a study's options to the strategies that play in it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "experiments/sevens/options.hpp"
#include "experiments/sevens/strategies/maker.hpp"

namespace playout {

/// No name that it returns stands for a study. Until that study has run, a stand-in takes the
/// place of what it will find, so a job makes its roster afresh when it starts.
class Roster {
 public:
  /// The study must have the options of the rules and of bots. The arguments must outlive the
  /// roster. With `results`, the bots' logs go to its folder.
  Roster(const Settings& settings, Environment& environment, const Results* results = nullptr);

  StrategyMaker& maker() { return maker_; }

  /// Those in the option `key`.
  std::vector<StrategyName> named(std::string_view key) const;
  /// `name`, which was given in that option, or what it stands for.
  StrategyName resolved(std::string_view key, const StrategyName& name) const;

  /// Those in `strategy`, each with every combination that `vary` gives its parameters.
  std::vector<StrategyName> contestants();
  /// One for each seat after the contestant's. Any may be `self`.
  std::vector<StrategyName> opponents() const;

  /// Refuses `vary` unless one of the `strategies` has this parameter.
  void require_parameter(const std::string& parameter, const std::vector<StrategyName>& strategies);

  /// Refuses a strategy that the chosen `engine` can't run.
  sevens::Strategy make(const StrategyName& name);

  /// With the rules and `seed`, and whichever of `engine`, `deal` and `opponents` are set.
  Trial trial(const std::vector<StrategyName>& contestants);

 private:
  std::vector<StrategyName> variants_of(const StrategyName& given);

  const Settings& settings_;
  Environment& environment_;
  StrategyMaker maker_;
};

/// `name` with this value, and with the value at the end of its label.
StrategyName with_parameter(StrategyName name, const std::string& parameter,
                            const std::string& value);

}  // namespace playout
