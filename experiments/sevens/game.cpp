#include "experiments/sevens/game.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "experiments/compare/trial_log.hpp"
#include "sim/sevens/notation.hpp"
#include "sim/sevens/scalar_engine.hpp"
#include "sim/sevens/vector_engine.hpp"

namespace playout {
namespace {

/// The games that the vector engine plays side by side, in two of the widest vectors.
constexpr std::uint64_t kSideBySide = 128;

StrategyMaker maker_for(const Settings& settings, Environment& environment,
                        const Results* results) {
  const sevens::Rules rules = rules_from(settings);
  BotOptions options = bot_options_from(settings, environment, results);
  options.replay = {"sevens", rule_flags(rules) + options.flags};
  if (settings.has("deal"))
    options.replay.flags += " --deal " + pasteable_word(settings.text("deal"));
  // The strategies named in the plan are observed, so that a resumed run can notice changes. The
  // many strategies that a running study may try are not.
  return {.rules = rules,
          .options = options,
          .log = environment.log(),
          .run_cache = environment.cache(),
          .observations = results == nullptr ? environment.observations() : nullptr};
}

/// The most cards or pips that a player can be left with.
int most_cost(sevens::Rules rules) {
  sevens::CardSet hand;
  for (int card = 0; card * rules.players < sevens::kCards; ++card) {
    hand |=
        sevens::Card(static_cast<sevens::Suit>(card % 4), rules.deck().last().value() - card / 4);
  }
  return rules.cost_of(hand);
}

}  // namespace

Scoring sevens_scoring(sevens::Rules rules) {
  Scoring scoring{
      .measures = {{"win"},
                   {"cards_left", "mean_cards_left"},
                   {"passes", "mean_passes"},
                   {"pips_left", hidden("mean_pips_left")},
                   {"out", {"out_rate", rules.has_pass_limit() ? Look::kPercent : Look::kHidden}}},
      .columns_before_stop_reason = 2};
  if (rules.objective == sevens::Objective::kWins) return scoring;
  scoring.objective = rules.objective == sevens::Objective::kCardsLeft ? kCardsLeft : kPipsLeft;
  scoring.lower_is_better = true;
  scoring.least = 0;
  scoring.most = most_cost(rules);
  scoring.verb = "is left with";
  scoring.best_verb = "is left with the fewest";
  scoring.noun = to_string(rules.objective);
  return scoring;
}

SevensGame::SevensGame(StrategyMaker maker, std::uint64_t seed, const std::string& engine)
    : maker_(std::move(maker)), seed_(seed), allows_vectors_(engine != abilities_.engine) {
  for (const sevens::Abilities& known : {sevens::kVectorAbilities, sevens::kGpuAbilities}) {
    if (engine == known.engine) abilities_ = known;
  }
}

SevensGame::SevensGame(const Settings& settings, Environment& environment, const Results* results)
    : SevensGame(maker_for(settings, environment, results), settings.count("seed"),
                 settings.text_or_empty("engine")) {
  products_ = &environment.products();
  if (settings.has("engine")) engine_place_ = settings.at("engine").place;
  if (!settings.has("deal")) return;
  if (!abilities_.plays_fixed_deal) refuse_engine("only the scalar engine plays a fixed deal");
  hands_ = deal_from(settings).hands;
  allows_vectors_ = sevens::kVectorAbilities.plays_fixed_deal;
}

sevens::Hands SevensGame::hands_in(std::uint64_t game) const {
  return hands_ ? *hands_ : deal(rules(), game_key(seed_, game));
}

std::vector<sevens::CardSet> SevensGame::hands_of(int seat, Games games) const {
  if (hands_) return {games.count, (*hands_)[seat]};
  std::vector<sevens::CardSet> hands;
  sevens::deal_hands(rules(), seed_, games, seat, hands);
  return hands;
}

std::string SevensGame::replay_command(std::uint64_t game, const Lineup& lineup,
                                       bool is_for_table) const {
  std::vector<std::string> names = names_in(sevens_lineup(lineup));
  for (std::string& name : names) {
    if (is_for_table && products_ != nullptr) name = products_->within_folder(name);
  }
  return maker_.options.replay.of(seed_, game, names);
}

bool SevensGame::uses_vectors(const sevens::Lineup& lineup) const {
  return allows_vectors_ && std::ranges::all_of(lineup, [](const sevens::Strategy* strategy) {
           return sevens::kVectorAbilities.can_play(*strategy);
         });
}

std::unique_ptr<sevens::Engine> SevensGame::engine_for(const sevens::Lineup& lineup) const {
  if (uses_vectors(lineup)) return std::make_unique<sevens::VectorEngine>(rules(), seed_);
  return scalar_engine();
}

std::unique_ptr<sevens::Engine> SevensGame::scalar_engine() const {
  return std::make_unique<sevens::ScalarEngine>(rules(), seed_, hands_);
}

AnyStrategy SevensGame::make(const StrategyName& name) {
  const Recipe recipe = maker_.prepare(name);
  sevens::Strategy strategy = recipe.make({});
  if (abilities_.can_play(strategy)) return strategy;
  if (recipe.cause) std::rethrow_exception(recipe.cause);
  if (!recipe.failure.empty()) throw InputError(recipe.failure);
  refuse_engine(fmt::format("the {} engine can't run {}", abilities_.engine, quote(strategy.name)));
}

std::unique_ptr<Engine> SevensGame::make_engine() const { return batch_engine(*this); }

std::uint64_t SevensGame::batch_size(const AnyStrategy& strategy) const {
  const sevens::Strategy& own = sevens_strategy(strategy);
  if (!uses_vectors({&own})) return 1;
  return own.kind() == sevens::Strategy::Kind::kPosition ? own.chooser().batch : kSideBySide;
}

void SevensGame::check(const Trial& trial) const {
  const auto require = [&](bool is_able, bool is_needed, const char* task) {
    if (is_needed && !is_able)
      refuse_engine(fmt::format("the {} engine can't {}", abilities_.engine, task));
  };
  require(abilities_.reports_each_game, trial.logs_games, "log games");
  require(abilities_.reports_each_game, trial.logs_moves, "log moves");
  require(abilities_.reports_each_game, scoring().objective != kWin, "compare cards or pips");
  require(abilities_.reports_each_game, !trial.groupings.empty(), "split games by hand");
  require(abilities_.plays_any_lineup,
          !std::ranges::all_of(trial.opponents, &AnyStrategy::has_value), "play against self");
}

void SevensGame::refuse_engine(const std::string& cause) const {
  throw PlacedError(engine_place_, cause + "; use auto");
}

std::vector<Column> SevensGame::log_columns(const std::string& noun, bool has_mean) const {
  std::vector<Column> columns = {
      "game",        noun,         "seat",        "winner",
      "won",         "cards_left", "passes_made", option_column("players", Look::kHidden),
      hidden("hand")};
  if (has_mean) columns.emplace_back("pips_left");
  return columns;
}

void SevensGame::log(std::uint64_t game, std::span<const std::string> players,
                     std::span<const std::uint64_t> records, bool has_mean, Table& table) const {
  const auto seat = static_cast<int>(game % seats());
  const std::string hand = to_string(hands_in(game)[seat]);
  for (std::size_t i = 0; i < players.size(); ++i) {
    const auto [winner, cards_left, passes, pips_left] = GameRecord::unpack(records[i]);
    Row row = {game,
               players[i],
               game % seats() + 1,
               winner == GameRecord::kNobody ? Cell() : winner + 1,
               cards_left == 0,
               cards_left,
               passes,
               seats(),
               hand};
    if (has_mean) row.emplace_back(pips_left);
    table.add(row);
  }
}

void SevensGame::log_moves(std::uint64_t game, std::uint64_t record,
                           std::span<const std::uint64_t> moves, MoveLog& log) const {
  const int winner = GameRecord::unpack(record).winner;
  sevens::Game position(rules(), hands_in(game));
  for (std::size_t turn = 0; !position.is_over(); ++turn) {
    const sevens::Move move = PackedMoves::at(moves, turn);
    const int seat = position.seat();
    if (!position.is_out(seat)) {
      std::array<Cell, 3> cells = {to_string(position.hand(seat)), to_string(position.playable()),
                                   to_string(position.table())};
      log.add({turn, seat, move ? to_string(*move) : "pass",
               static_cast<std::uint64_t>(position.choices()), seat == winner},
              cells);
    }
    move ? position.play(*move) : position.pass();
  }
}

std::vector<Option> with_sevens_options(std::vector<Option> options, Effect limits) {
  append_all(options, rule_options());
  append_all(options, bot_options(limits));
  return options;
}

Option engine_option(std::vector<std::string> engines) {
  return in_group(HelpGroup::kRunning, {"engine",
                                        "the code that plays the games; it changes only the speed, "
                                        "and auto uses vector where it can",
                                        choice_type(std::move(engines)), "auto", Effect::kSpeed});
}

GameKind sevens_kind() {
  std::vector<Option> simulate_options = {
      in_group(HelpGroup::kRules,
               deal_option("play this one deal in every game: the hands in playing order")),
      in_group(
          HelpGroup::kTables,
          {"by", "write the table `groups`, which splits each win rate by the hand that was dealt",
           list_type(choice_type(list_of(hand_groupings(), &Grouping::name))), kNoDefault,
           Effect::kRows})};
  append_all(simulate_options, log_options());
  return {
      .name = "sevens",
      .names = &sevens_names(),
      .options = with_sevens_options({}),
      .open =
          [](const Settings& settings, Environment& environment, const Results* results) {
            return std::make_shared<SevensGame>(settings, environment, results);
          },
      .example_file =
          "echo 'def rank(card, held, far=0.1):' > mine.py\n"
          "echo '    return len(held) + far * abs(card.value - 7)' >> mine.py",
      .simulate = {"--strategy lanes,first --games 1e7",
                   "random,first,farthest,lanes",
                   simulate_options,
                   {engine_option()}},
      .tournament = {"--strategy random,first,lanes,learned --games 1e7",
                     "random,first,farthest,lanes,learned",
                     {},
                     {engine_option()}},
      .tune = {.example = "--strategy mine.py --vary far=0..2 --games 1e6",
               .engine_options = {engine_option()}},
      .profile = GameKind::ProfileDetails{
          {"--players 3", "random,farthest,lanes,learned", {}, {engine_option()}}, "1M", "100k"}};
}

}  // namespace playout
