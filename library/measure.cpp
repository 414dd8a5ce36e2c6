// The public types are kept apart from the engines' own, so that those stay free to change.
#include "playout/measure.hpp"

#include <stdexcept>
#include <string>
#include <utility>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "experiments/driver/driver.hpp"
#include "experiments/process/python.hpp"
#include "experiments/sevens/rule_options.hpp"
#include "experiments/sevens/strategies/sources.hpp"
#include "experiments/sevens/trial/trial.hpp"
#include "library/as_argument.hpp"

namespace playout::inline v1 {
namespace {

using Chooser = std::function<Move(const View&)>;

Card public_card(sevens::Card card) { return {static_cast<Suit>(card.suit()), card.value()}; }

std::span<const Card> list_cards(sevens::CardSet cards, std::vector<Card>& list) {
  list.clear();
  for (const sevens::Card card : cards) list.push_back(public_card(card));
  return list;
}

/// Lets the user's function play a seat.
class FunctionPlayer : public sevens::Player {
 public:
  FunctionPlayer(const Chooser& original, Rules rules) : original_(original), rules_(rules) {}

  void begin_game(const sevens::View& /*view*/, sevens::SeatStream& /*luck*/) override {
    choose_ = original_;
    history_.clear();
  }

  sevens::Move choose(const sevens::View& view, sevens::SeatStream& luck) override {
    for (const sevens::Move turn : view.history.subspan(history_.size())) {
      history_.push_back(turn ? Move(public_card(*turn)) : std::nullopt);
    }
    const Move move = choose_({.rules = rules_,
                               .seat = view.seat,
                               .hand = list_cards(view.hand, hand_),
                               .playable = list_cards(view.playable, playable_),
                               .table = list_cards(view.table, table_),
                               .hand_sizes = std::span(view.hand_sizes.items).first(rules_.players),
                               .history = history_,
                               .may_pass = view.may_pass,
                               .passes_left = view.free_passes_left,
                               .luck = luck.bits()});
    if (!move) return std::nullopt;
    for (const sevens::Card card : view.playable) {
      if (public_card(card) == *move) return card;
    }
    throw std::logic_error("a strategy chose a card that is not playable");
  }

 private:
  const Chooser& original_;
  Chooser choose_;
  Rules rules_;
  std::vector<Card> hand_;
  std::vector<Card> playable_;
  std::vector<Card> table_;
  std::vector<Move> history_;
};

void require(bool holds, const std::string& demand) {
  if (!holds) throw std::invalid_argument(demand);
}

void require_range(const char* name, std::uint64_t value, std::uint64_t least, std::uint64_t most) {
  require(
      least <= value && value <= most,
      std::string(name) + " must be from " + std::to_string(least) + " to " + std::to_string(most));
}

void check(const Setup& setup) {
  const Rules& rules = setup.rules;
  require_range("games", setup.games, 1, kMostGames);
  require_range("players", rules.players, sevens::kFewestPlayers, sevens::kMostPlayers);
  require_range("passes", rules.passes, 0, sevens::kMostFreePasses);
  require_range("pass_limit", rules.pass_limit.value_or(0), 0, sevens::kMostFreePasses);
  require(!rules.pass_limit || rules.passes == 0, "pass_limit excludes passes");
  require(!rules.laid || !rules.opening, "laid excludes opening");
  require(rules.objective <= Objective::kPipsLeft, "objective must be wins, cards or pips");
  require_range("threads", setup.threads, 0, kMostThreads);
  require(rules.opening <= Suit::kSpades, "opening must be a suit, or none");
  require(setup.confidence > 0 && setup.confidence < 1, "confidence must be between 0 and 1");
  require(setup.opponents.size() == 1 || std::cmp_equal(setup.opponents.size(), rules.players - 1),
          "opponents must hold one strategy for all other seats, or one for each");
}

sevens::Rules engine_rules(const Rules& rules) {
  using sevens::Opening;
  const Opening unnamed = rules.laid ? Opening::kLaid : Opening::kAny;
  return {.players = rules.players,
          .opening = rules.opening ? static_cast<Opening>(*rules.opening) : unnamed,
          .free_passes = rules.passes,
          .ace_high = rules.ace_high,
          .pass_limit = rules.pass_limit.value_or(sevens::kNoPassLimit),
          .objective = static_cast<sevens::Objective>(rules.objective)};
}

/// The target of a Strategy that `in_batches` made. The library plays it in batches, and a user may
/// still call it as any other.
struct Batched {
  sevens::Chooser chooser;

  Move operator()(const View& view) const {
    const auto own_card = [](Card card) {
      return sevens::Card(static_cast<sevens::Suit>(card.suit), card.value);
    };
    const auto own_set = [&](std::span<const Card> cards) {
      sevens::CardSet set;
      for (const Card card : cards) set |= own_card(card);
      return set;
    };
    const std::vector<sevens::Move> history = list_of(view.history, [&](Move move) {
      return move ? sevens::Move(own_card(*move)) : std::nullopt;
    });
    sevens::View own{
        engine_rules(view.rules), view.seat,     own_set(view.hand), own_set(view.table),
        own_set(view.playable),   view.may_pass, view.passes_left};
    std::ranges::copy(view.hand_sizes, std::begin(own.hand_sizes.items));
    own.history = history;
    const sevens::Move move = chooser.ask(own, static_cast<std::uint32_t>(view.luck));
    return move ? Move(public_card(*move)) : std::nullopt;
  }
};

/// The result refers to `strategy`.
sevens::Strategy engine_strategy(const Strategy& strategy, const Rules& rules,
                                 StrategyMaker& maker) {
  if (const auto* const choose = std::get_if<Chooser>(&strategy)) {
    require(*choose != nullptr, "a strategy's function is empty");
    if (const auto* const batched = choose->target<Batched>()) {
      return sevens::chosen_in_batches(batched->chooser);
    }
    return sevens::played_by([=] { return std::make_unique<FunctionPlayer>(*choose, rules); });
  }
  return as_argument([&] {
    const StrategyName name = sevens_names().parse(std::get<std::string>(strategy), {});
    require(name.as<EarlierStudy>() == nullptr, "study:NAME has a meaning only in a config");
    return maker.make(name);
  });
}

bool is_self(const Strategy& strategy) {
  const auto* const name = std::get_if<std::string>(&strategy);
  return name != nullptr && lower_case(trim(*name)) == "self";
}

Interval interval_of(Estimate estimate) { return {estimate.value, estimate.low, estimate.high}; }

/// A trial, played to its end.
class PlayedTrial {
 public:
  PlayedTrial(const std::vector<const Strategy*>& contestants, const Setup& setup)
      : trial_{.rules = engine_rules(setup.rules), .seed = setup.seed},
        confidence_(setup.confidence) {
    check(setup);
    PythonFinder pythons({});
    StrategyMaker maker{trial_.rules,
                        {.replay = {"sevens", rule_flags(trial_.rules)},
                         .find_python = [&] { return pythons.find("numpy", "").path; }}};
    for (const Strategy* contestant : contestants) {
      trial_.contestants.push_back(engine_strategy(*contestant, setup.rules, maker));
    }
    for (int step = 0; step < setup.rules.players - 1; ++step) {
      const Strategy& opponent = setup.opponents[step % setup.opponents.size()];
      trial_.opponents.push_back(
          is_self(opponent) ? std::nullopt
                            : std::optional(engine_strategy(opponent, setup.rules, maker)));
    }
    // More threads than cores are of use to a function that waits.
    std::optional<ThreadLimit> limit;
    if (setup.threads > usable_cores()) limit.emplace(setup.threads);
    with_threads(setup.threads > 0 ? setup.threads : usable_cores(),
                 [&] { end_ = Driver().run(trial_work(trial_, setup.games)).back(); });
  }

  Scale scale() const { return {compares_means(trial_.rules), confidence_}; }
  TrialScore score() const { return {trial_, end_}; }

  Measurement measurement(std::size_t contestant) const {
    const std::uint64_t wins = score().wins(contestant);
    return {end_.items, wins, interval_of(estimate_rate(wins, end_.items, confidence_)),
            interval_of(scale().estimate(score().sample(contestant)))};
  }

 private:
  Trial trial_;
  double confidence_;
  Milestone end_;
};

}  // namespace

Measurement measure(const Strategy& strategy, const Setup& setup) {
  return PlayedTrial({&strategy}, setup).measurement(0);
}

Comparison compare(const Strategy& strategy, const Strategy& baseline, const Setup& setup) {
  const PlayedTrial played({&strategy, &baseline}, setup);
  const PairedSample pair = played.score().paired_sample(0, 1);
  return {.strategy = played.measurement(0),
          .baseline = played.measurement(1),
          .difference = interval_of(played.scale().difference(pair)),
          .p_value = played.scale().p_value(pair)};
}

}  // namespace playout::inline v1

namespace playout::boundary {

Strategy in_batches(std::function<void(const Positions&)> choose) {
  return Batched{{std::move(choose)}};
}

void check_all_asked(const NamedNumbers& given, const NamedNumbers& asked) {
  const std::vector<std::string> known = list_of(asked, &NamedNumbers::value_type::first);
  for (const auto& [name, value] : given) {
    require(contains(known, name), "the strategy has no parameter " + quote(name) + "; it has " +
                                       (known.empty() ? "none" : join(known, ", ")));
  }
}

}  // namespace playout::boundary
