// Sevens as a Game. The studies that only Sevens has also get their strategies and engines from it.
#pragma once

#include <memory>
#include <optional>

#include "experiments/compare/bot_options.hpp"
#include "experiments/compare/roster.hpp"
#include "experiments/sevens/game_record.hpp"
#include "experiments/sevens/rule_options.hpp"
#include "experiments/sevens/strategies/sources.hpp"

namespace playout {

/// Indices into Sevens' `Scoring::measures`.
enum SevensMeasure : std::size_t { kWin, kCardsLeft, kPasses, kPipsLeft, kOut };

Scoring sevens_scoring(sevens::Rules rules);
/// The ways to split games by the hand that was dealt.
std::vector<Grouping> hand_groupings();

class SevensGame : public Game {
 public:
  /// Plays on the vector engine wherever it can, unless `engine` names another.
  SevensGame(StrategyMaker maker, std::uint64_t seed, const std::string& engine = "auto");
  /// The study must have the options that `with_sevens_options` adds. It may also have `engine` and
  /// `deal`.
  SevensGame(const Settings& settings, Environment& environment, const Results* results);

  sevens::Rules rules() const { return maker_.rules; }
  std::uint64_t seed() const { return seed_; }
  StrategyMaker& maker() { return maker_; }
  sevens::Hands hands_in(std::uint64_t game) const;
  /// The command that replays one game. With `is_for_table`, a file that an earlier study wrote is
  /// named relative to the results folder, so that the table doesn't depend on where that folder
  /// is.
  std::string replay_command(std::uint64_t game, const Lineup& lineup,
                             bool is_for_table = false) const;

  bool uses_vectors(const sevens::Lineup& lineup) const;
  std::unique_ptr<sevens::Engine> engine_for(const sevens::Lineup& lineup) const;
  std::unique_ptr<sevens::Engine> scalar_engine() const;
  /// What the seat is dealt in each of the games.
  std::vector<sevens::CardSet> hands_of(int seat, Games games) const;

  int seats() const override { return rules().players; }
  Scoring scoring() const override { return sevens_scoring(rules()); }
  const NameReader& names() const override { return sevens_names(); }
  Description describe(const StrategyName& name) override { return maker_.describe(name); }
  AnyStrategy make(const StrategyName& name) override;
  std::unique_ptr<Engine> make_engine() const override;
  std::uint64_t batch_size(const AnyStrategy& strategy) const override;
  void check(const Trial& trial) const override;
  std::vector<Grouping> groupings() const override { return hand_groupings(); }
  std::vector<Column> log_columns(const std::string& noun, bool has_mean) const override;
  void log(std::uint64_t game, std::span<const std::string> players,
           std::span<const std::uint64_t> records, bool has_mean, Table& table) const override;
  std::vector<Column> move_columns() const override {
    return {"hand", "playable", hidden("table")};
  }
  void log_moves(std::uint64_t game, std::uint64_t record, std::span<const std::uint64_t> moves,
                 MoveLog& log) const override;

 protected:
  [[noreturn]] void refuse_engine(const std::string& cause) const;

 private:
  StrategyMaker maker_;
  std::uint64_t seed_;
  const Products* products_ = nullptr;
  /// What the engine that the user chose supports. For `auto`, it is everything.
  sevens::Abilities abilities_ = sevens::kScalarAbilities;
  bool allows_vectors_;
  /// Where the user named the engine, for error messages.
  std::string engine_place_;
  /// If set, the deal of every game.
  std::optional<sevens::Hands> hands_;
};

inline const sevens::Strategy& sevens_strategy(const AnyStrategy& strategy) {
  return std::any_cast<const sevens::Strategy&>(strategy);
}

inline sevens::Lineup sevens_lineup(const Lineup& lineup) {
  return list_of(lineup, [](const AnyStrategy* strategy) { return &sevens_strategy(*strategy); });
}

inline const SevensGame& game_of(const Trial& trial) {
  return dynamic_cast<const SevensGame&>(*trial.game);
}

/// The roster of a study that only Sevens has.
struct SevensRoster : Roster {
  SevensRoster(const Settings& settings, Environment& environment, const Results* results = nullptr)
      : Roster(std::make_shared<SevensGame>(settings, environment, results), settings,
               environment) {}

  SevensGame& sevens() const { return dynamic_cast<SevensGame&>(game()); }
  StrategyMaker& maker() const { return sevens().maker(); }
};

/// Sevens' implementation of the Engine in compare/game.hpp.
std::unique_ptr<Engine> batch_engine(const SevensGame& game);

/// Returns `options`, followed by the options for the rules and for bots.
std::vector<Option> with_sevens_options(std::vector<Option> options,
                                        Effect limits = Effect::kSpeed);
Option engine_option(std::vector<std::string> engines = {"auto", "scalar", "vector"});

/// This has no GPU engine, because only the program and the Python package link to that. They use
/// `sevens_kind_with_gpu`.
GameKind sevens_kind();

}  // namespace playout
