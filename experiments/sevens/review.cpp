// sevens.review: a strategy's costliest moves. Every choice is screened, and the worst are then
// judged as closely as `advise` would.
#include <algorithm>
#include <bit>
#include <cmath>

#include <fmt/core.h>

#include "experiments/compare/score_columns.hpp"
#include "experiments/sevens/game.hpp"
#include "experiments/sevens/move_odds.hpp"
#include "experiments/sevens/studies.hpp"
#include "sim/sevens/notation.hpp"
#include "sim/sevens/scalar_engine.hpp"
#include "sim/sevens/strategies/learned.hpp"
#include "sim/sevens/strategies/search.hpp"

namespace playout {
namespace {

using sevens::Move;

constexpr std::uint64_t kMostMistakes = 10'000;

constexpr Effort kCloseLook{MoveOdds::kFullPlanning, 512};

/// A turn on which the strategy had a choice.
struct Decision {
  std::uint64_t game = 0;
  /// Every move of the game up to and including this one.
  std::vector<Move> turns;
  bool was_illegal = false;
  /// The screening's rough estimate.
  double loss = 0;
};

std::uint64_t code_of(Move move) { return move ? move->index() : boundary::kPass; }

class Reviewer {
 public:
  /// Opponents that are not rankings are taken to play at random.
  Reviewer(const Trial& trial, double confidence)
      : game_(game_of(trial)), confidence_(confidence), base_(sevens::learned(game_.rules())) {
    const Lineup lineup = trial.lineup(0, 0);
    for (const AnyStrategy* opponent : std::span(lineup).subspan(1))
      opponents_.push_back(sevens_strategy(*opponent));
  }

  sevens::OpponentModel model() const { return model_of(opponents_); }

  /// The name under which a checkpoint keeps a close look. It has all that the verdict depends on.
  /// The word "correlated" keeps out older verdicts, which took a chain's deals to be independent.
  std::string name_of(const Decision& decision) const {
    return fmt::format("{} {} {}{}", confidence_, decision.game, sevens::to_string(decision.turns),
                       has_exact_deals(game_.rules(), model()) ? "" : " correlated");
  }

  /// The view points into the decision, which must outlive it.
  sevens::View view_at(const Decision& decision) const {
    const std::span earlier = std::span(decision.turns).first(decision.turns.size() - 1);
    sevens::Game game(game_.rules(), game_.hands_in(decision.game));
    for (const Move move : earlier) move ? game.play(*move) : game.pass();
    return view_of(game, earlier);
  }

  Verdict judge(const Decision& decision, Effort effort) const {
    // A close look uses the same seed as `advise`, and so makes the same plans.
    const std::uint64_t own_seed =
        game_key(game_key(game_.seed(), decision.game), decision.turns.size());
    const bool is_close = effort.planning == MoveOdds::kFullPlanning;
    MoveOdds odds(view_at(decision), *base_.ranking(), model(), is_close ? game_.seed() : own_seed,
                  effort.planning);
    return odds.judge(decision.turns.back(), effort.judging, confidence_, is_close);
  }

 private:
  const SevensGame& game_;
  double confidence_;
  sevens::Strategy base_;
  std::vector<sevens::Strategy> opponents_;
};

/// Plays games, and screens their decisions. A game's record is its numbers of illegal moves and of
/// decisions. Then, for each decision: its loss, whether it was illegal, its number of turns, and
/// those turns.
class Screener {
 public:
  Screener(const Trial& trial, const Recipe& recipe)
      : trial_(trial),
        reviewer_(trial, 0.5),
        engine_(game_of(trial).rules(), game_of(trial).seed()) {
    const auto on_move = [this](const std::string& illegality) {
      if (!illegality.empty()) illegal_turns_.push_back(engine_.history().size());
    };
    own_ = recipe.make({.on_move = on_move});
  }

  void play(std::uint64_t game, std::vector<std::uint64_t>& records) {
    const auto seat = static_cast<int>(game % trial_.game->seats());
    sevens::Lineup lineup = sevens_lineup(trial_.lineup(0, seat));
    lineup[seat] = &own_;
    illegal_turns_.clear();
    engine_.play_one(lineup, game);

    records.insert(records.end(), {illegal_turns_.size(), 0});
    const std::size_t count = records.size() - 1;
    Decision decision{game};
    for (const Move move : engine_.history()) {
      decision.turns.push_back(move);
      const sevens::View view = reviewer_.view_at(decision);
      if (view.seat != seat || view.playable.size() + (view.may_pass ? 1 : 0) < 2) continue;
      const double loss = reviewer_.judge(decision, kScreening).loss.value;
      ++records[count];
      records.insert(records.end(), {std::bit_cast<std::uint64_t>(loss),
                                     contains(illegal_turns_, view.history.size()) ? 1U : 0U,
                                     decision.turns.size()});
      append_all(records, list_of(decision.turns, code_of));
    }
  }

 private:
  const Trial& trial_;
  Reviewer reviewer_;
  std::vector<std::size_t> illegal_turns_;
  sevens::ScalarEngine engine_;
  sevens::Strategy own_;
};

/// What the screening has found.
struct Findings {
  void add(std::span<const std::uint64_t> records) {
    const auto take = [&] { return std::exchange(records, records.subspan(1)).front(); };
    for (; !records.empty(); ++games) {
      illegal_moves += take();
      double game_loss = 0;
      for (std::uint64_t left = take(); left > 0; --left, ++decisions) {
        Decision decision{.game = games, .loss = std::bit_cast<double>(take())};
        decision.was_illegal = take() != 0;
        for (std::uint64_t turns = take(); turns > 0; --turns)
          decision.turns.push_back(sevens::move_from(take()));
        game_loss += decision.loss;
        if (decision.loss <= 0) continue;
        worst.insert(
            std::ranges::upper_bound(worst, decision.loss, std::greater(), &Decision::loss),
            decision);
        if (worst.size() > most) worst.pop_back();
      }
      loss += game_loss;
      squared_loss += game_loss * game_loss;
    }
  }

  std::size_t most;
  std::vector<Decision> worst;
  std::uint64_t games = 0;
  std::uint64_t decisions = 0;
  std::uint64_t illegal_moves = 0;
  /// Summed over the games, in their order.
  double loss = 0;
  double squared_loss = 0;
};

Findings screen(const Settings& settings, const Trial& trial, const Recipe& recipe,
                Driver& driver) {
  Findings found{settings.count("mistakes")};
  const auto make_worker = [&] {
    return [screener = std::make_shared<Screener>(trial, recipe)](Chunk& chunk) {
      for (std::uint64_t game = chunk.begin; game < chunk.end; ++game)
        screener->play(game, chunk.records);
    };
  };
  driver.run({.items = settings.count("games"),
              .unit = "games",
              .make_worker = make_worker,
              .consume =
                  [&](std::span<const std::uint64_t> records) {
                    found.add(records);
                    return true;
                  },
              .name = work_name_for(Reviewer(trial, 0.5).model())});
  return found;
}

std::vector<Verdict> look_closely(const Reviewer& reviewer, const std::vector<Decision>& decisions,
                                  Driver& driver) {
  const auto judge = [&](Chunk& chunk) {
    const auto [better, loss] = reviewer.judge(decisions[chunk.begin], kCloseLook);
    chunk.records = {code_of(better)};
    for (const double value : {loss.value, loss.low, loss.high})
      chunk.records.push_back(std::bit_cast<std::uint64_t>(value));
  };
  std::vector<Verdict> verdicts;
  const auto add = [&](std::span<const std::uint64_t> rest) {
    for (; !rest.empty(); rest = rest.subspan(4))
      verdicts.push_back({sevens::move_from(rest[0]),
                          {std::bit_cast<double>(rest[1]), 0, std::bit_cast<double>(rest[2]),
                           std::bit_cast<double>(rest[3])}});
    return true;
  };
  driver.run({.items = decisions.size(),
              .unit = "moves",
              .make_worker = [&] { return judge; },
              .consume = add,
              .item_name = [&](std::uint64_t item) { return reviewer.name_of(decisions[item]); }});
  return verdicts;
}

void list_mistakes(const Trial& trial, const std::vector<Decision>& decisions,
                   const ScoreColumns& score, Driver& driver, Results& results) {
  const Reviewer reviewer(trial, score.confidence);
  const std::vector<Verdict> verdicts = look_closely(reviewer, decisions, driver);
  const auto loss_of = [&](std::size_t i) { return verdicts[i].loss; };
  Table& table =
      results.table("mistakes", {"game", "turn", "played", "better", score.column("loss"),
                                 score.column("loss_low"), score.column("loss_high"),
                                 hidden("replay"), hidden("illegal"), "hand", hidden("moves"),
                                 hidden("hand_sizes"), hidden("table")});
  bool is_first = true;
  for (const std::size_t i :
       order_by(decisions.size(), [&](auto at) { return -loss_of(at).value; })) {
    const Decision& decision = decisions[i];
    if (verdicts[i].better == decision.turns.back()) continue;
    const sevens::View view = reviewer.view_at(decision);
    std::vector<std::string> sizes;
    for (int step = 1; step < view.rules.players; ++step) {
      sizes.push_back(std::to_string(view.hand_sizes[(view.seat + step) % view.rules.players]));
    }
    const auto replay = std::bind_front(&SevensGame::replay_command, &game_of(trial), decision.game,
                                        trial.lineup(0, view.seat));
    const Estimate loss = loss_of(i);
    table.add({decision.game, decision.turns.size(), sevens::to_string(decision.turns.back()),
               sevens::to_string(verdicts[i].better), loss.value, loss.low, loss.high, replay(true),
               decision.was_illegal, to_string(view.hand), sevens::to_string(view.history),
               join(sizes, ","), view.rules.has_pass_limit() ? to_string(view.table) : ""});
    if (std::exchange(is_first, false)) results.finding("To see the costliest: " + replay(false));
  }
}

void summarise(const Settings& settings, const Findings& found, Results& results) {
  const Estimate loss =
      estimate_mean(found.loss, found.squared_loss, found.games, settings.number("confidence"));
  const ScoreColumns score(sevens_scoring(rules_from(settings)), settings, results);
  const double mean_loss = found.loss / static_cast<double>(found.decisions);
  const std::string name = settings.at("strategy").label();
  results
      .table("summary",
             {option_column("strategy"), option_column("games"), "choices", "illegal_moves",
              "mean_loss", "loss_per_game", "ci_low", "ci_high"},
             0)
      .add({name, found.games, found.decisions, found.illegal_moves, mean_loss, loss.value,
            loss.low, loss.high});
  results.finding(fmt::format("In {} and {}, {} gave away {} a game{}.",
                              counted(found.games, "game"), counted(found.decisions, "choice"),
                              name, score.text(loss.value) + (score.is_rate ? " of a win" : ""),
                              found.illegal_moves == 0
                                  ? ""
                                  : ", and made " + counted(found.illegal_moves, "illegal move")));
}

void review(const Settings& settings, Environment& environment, Driver& driver, Results& results) {
  const SevensRoster roster(settings, environment, &results);
  const std::vector<StrategyName> named = roster.named("strategy");
  const Trial trial = roster.trial(named);
  const Findings found = screen(settings, trial, roster.maker().prepare(named.front()), driver);
  summarise(settings, found, results);
  list_mistakes(trial, found.worst, {sevens_scoring(rules_from(settings)), settings, results},
                driver, results);
}

Job prepare_review(const Settings& settings, Environment& environment) {
  const SevensRoster roster(settings, environment);
  roster.trial(roster.named("strategy"));
  return {counted(settings.count("games"), "game"),
          std::bind_front(review, settings, std::ref(environment))};
}

}  // namespace

StudyKind sevens_review() {
  return {.name = "sevens.review",
          .summary = "List the costliest moves that a strategy makes",
          .example = "playout sevens review --strategy farthest --games 50",
          .options = with_sevens_options({
              {"strategy", "the strategy or entry to review", strategy_type(sevens_names()),
               kNoDefault, Effect::kResults, kRequired},
              opponents_option(sevens_names()),
              {"games", "games to play, from game 0", count_type(1, kMostGames), "200",
               Effect::kExtent},
              {"mistakes", "the most moves to list", count_type(0, kMostMistakes), "20",
               Effect::kExtent},
              confidence_option(),
              seed_option(),
          }),
          .tables = {"mistakes", "summary"},
          .prepare = prepare_review,
          .label_values = label_strategies,
          .contents = {learned_weights()}};
}

}  // namespace playout
