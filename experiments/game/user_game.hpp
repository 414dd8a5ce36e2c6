// Makes a user's file a Game, so that the studies in compare/ can play it.
#pragma once

#include <memory>

#include "experiments/compare/game.hpp"
#include "experiments/game/rulebook.hpp"

namespace playout {

class UserGame : public Game {
 public:
  /// Loads the game. The environment must outlive it. Throws InputError.
  UserGame(const Settings& settings, Environment& environment);

  const GameSetup& setup() const { return setup_; }
  const Rulebook::Facts& facts() const { return facts_; }
  Rulebook& rulebook() const { return *rulebook_; }

  int seats() const override { return facts_.seats; }
  Scoring scoring() const override;
  const NameReader& names() const override;

  Description describe(const StrategyName& name) override;
  /// The result holds a Player.
  AnyStrategy make(const StrategyName& name) override;
  std::unique_ptr<Engine> make_engine() const override;

  std::vector<Column> log_columns(const std::string& noun, bool has_mean) const override;
  void log(std::uint64_t game, std::span<const std::string> players,
           std::span<const std::uint64_t> records, bool has_mean, Table& table) const override;
  std::vector<Column> move_columns() const override { return {hidden("view")}; }
  void log_moves(std::uint64_t game, std::uint64_t record, std::span<const std::uint64_t> moves,
                 MoveLog& log) const override;

  /// Returns the fault with a longer message, which adds the game's number, Python's output, and
  /// the command that replays the game.
  GameFault explained(const GameFault& fault, Players players) const;

 private:
  /// Looks up a strategy. The result doesn't have its parameters' values yet.
  Player find(const StrategyName& name) const;

  GameSetup setup_;
  std::unique_ptr<Rulebook> rulebook_;
  Rulebook::Facts facts_;
};

}  // namespace playout
