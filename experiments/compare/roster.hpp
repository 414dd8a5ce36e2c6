// Turns a study's options into the strategies that play in it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "experiments/compare/strategy_options.hpp"
#include "experiments/compare/trial.hpp"

namespace playout {

inline constexpr std::size_t kMostStrategies = 256;

/// It replaces each `study:NAME` with the strategy that the earlier study found. Until that study
/// has run, it uses a placeholder instead. So a job must make a new roster when it starts.
class Roster {
 public:
  /// The settings and the environment must outlive the roster.
  Roster(std::shared_ptr<Game> game, const Settings& settings, Environment& environment)
      : game_(std::move(game)), settings_(settings), environment_(environment) {}
  Roster(const GameKind& kind, const Settings& settings, Environment& environment,
         const Results* results = nullptr)
      : Roster(kind.open(settings, environment, results), settings, environment) {}

  Game& game() const { return *game_; }

  /// The strategies in the option `key`.
  std::vector<StrategyName> named(std::string_view key) const;
  /// Returns `name` with any `study:NAME` replaced. Errors blame the option `key`.
  StrategyName resolved(std::string_view key, const StrategyName& name) const;

  /// The strategies in the option `strategy`, repeated for each combination of the values in
  /// `vary`.
  std::vector<StrategyName> contestants() const;
  /// One for each seat after the contestant's. Any may be `self`.
  std::vector<StrategyName> opponents() const;
  /// The game's groupings that the option `by` names.
  std::vector<Grouping> groupings() const;

  /// Refuses `vary` unless one of the `strategies` has this parameter.
  void require_parameter(const std::string& parameter,
                         const std::vector<StrategyName>& strategies) const;

  /// Makes a trial from the options `opponents`, `by`, `log_games` and `log_moves`, of which the
  /// study may have any. Throws InputError if the game can't play that trial.
  Trial trial(const std::vector<StrategyName>& contestants) const;

 private:
  std::vector<StrategyName> variants_of(const StrategyName& given) const;

  std::shared_ptr<Game> game_;
  const Settings& settings_;
  Environment& environment_;
};

}  // namespace playout
