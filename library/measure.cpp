// `measure` and `compare` run the study `sevens.simulate`, and read its tables.
#include "playout/measure.hpp"

#include <set>
#include <stdexcept>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "experiments/run/run.hpp"
#include "experiments/sevens/game.hpp"
#include "experiments/table/memory_sink.hpp"
#include "library/as_argument.hpp"

namespace playout::inline v1 {
namespace {

using Chooser = std::function<Move(const View&)>;

Card public_card(sevens::Card card) { return {card.suit(), card.value()}; }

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

/// The study checks the rest. These are the mistakes that its options can't express.
void check(const Setup& setup) {
  const Rules& rules = setup.rules;
  require(rules.pass_limit.value_or(0) >= 0, "pass_limit must not be negative");
  require(!rules.laid || !rules.opening, "laid excludes opening");
  require(rules.objective <= Objective::kPipsLeft, "objective must be wins, cards or pips");
  require(rules.opening <= Suit::kSpades, "opening must be a suit, or none");
  require(!setup.opponents.empty(),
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

/// The function object inside a Strategy from `in_batches`. The library recognises this type and
/// plays it in batches. A user may still call it with one View, like any other Strategy.
struct Batched {
  sevens::Chooser chooser;

  Move operator()(const View& view) const {
    const auto own_card = [](Card card) { return sevens::Card(card.suit, card.value); };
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

/// A function that the library's caller passed in. The function must outlive this object.
class CallersFunction : public SevensSource {
 public:
  CallersFunction(const Chooser& choose, const Rules& rules) : choose_(choose), rules_(rules) {
    require(choose != nullptr, "a strategy's function is empty");
  }

  Recipe prepare(const StrategyName& /*name*/, const ParameterValues& /*values*/,
                 StrategyMaker& /*maker*/) const override {
    if (const auto* const batched = choose_.target<Batched>())
      return recipe_for(sevens::chosen_in_batches(batched->chooser));
    return recipe_for(
        sevens::played_by([this] { return std::make_unique<FunctionPlayer>(choose_, rules_); }));
  }

 private:
  const Chooser& choose_;
  Rules rules_;
};

/// One run of `sevens.simulate`. Every strategy is passed through Context::lent, so that a comma or
/// plus sign in a name is not read as a list.
class Simulation {
 public:
  Simulation(const std::vector<const Strategy*>& contestants, const Setup& setup) : setup_(setup) {
    check(setup);
    context_.sinks = {&memory_};
    // More threads than cores are allowed, since they help a function that spends its time waiting.
    std::optional<ThreadLimit> limit;
    if (setup.threads > usable_cores() && setup.threads <= kMostThreads)
      limit.emplace(setup.threads);
    Catalog catalog;
    catalog.add(simulate_study(sevens_kind()));
    as_argument(
        [&] { return run({.studies = {{"", entries_for(contestants)}}}, catalog, context_); });
  }

  double number(const char* table, const char* column, std::size_t row = 0) const {
    const Cell cell = find(table).column(column).at(row);
    if (const auto* const count = std::get_if<std::uint64_t>(&cell.value))
      return static_cast<double>(*count);
    return std::get<double>(cell.value);
  }

  Interval interval(const char* table, const char* column, std::size_t row = 0) const {
    return {number(table, column, row), number(table, "ci_low", row),
            number(table, "ci_high", row)};
  }

  Measurement measurement(std::size_t row) const {
    const auto wins = static_cast<std::uint64_t>(number("summary", "wins", row));
    const Estimate rate = estimate_rate(wins, setup_.games, setup_.confidence);
    const bool has_mean = contains(find("summary").columns(), "mean");
    return {setup_.games,
            wins,
            {rate.value, rate.low, rate.high},
            interval("summary", has_mean ? "mean" : "win_rate", row)};
  }

 private:
  const MemoryTable& find(const char* table) const {
    return memory_.studies().at("simulate").tables.at(table);
  }

  std::vector<Entry> entries_for(const std::vector<const Strategy*>& contestants) {
    const auto lend_opponent = [&](const Strategy& strategy) { return lend(strategy, true); };
    const auto lend_contestant = [&](const Strategy* strategy) { return lend(*strategy, false); };
    std::vector<Entry> entries = {
        {"kind", {"sevens.simulate"}},
        {"strategy", list_of(contestants, lend_contestant)},
        {"opponents", {join(list_of(setup_.opponents, lend_opponent), "+")}},
        {"games", {std::to_string(setup_.games)}},
        {"seed", {std::to_string(setup_.seed)}},
        {"confidence", {fmt::format("{}", setup_.confidence)}}};
    if (setup_.threads != 0) entries.push_back({"threads", {std::to_string(setup_.threads)}});
    for (const auto& [key, text] : rule_values(engine_rules(setup_.rules)))
      entries.push_back({key, {text}});
    for (Entry& entry : entries) entry.place = "Setup";
    return entries;
  }

  /// Returns the text that stands for the strategy in the request.
  std::string lend(const Strategy& strategy, bool is_opponent) {
    std::string text = fmt::format("function:{}", context_.lent.size() + 1);
    StrategyName name{.base = text};
    if (const auto* const typed = std::get_if<std::string>(&strategy)) {
      name = is_opponent ? sevens_names().parse_opponent(*typed, {})
                         : sevens_names().parse(*typed, {});
      require(name.as<EarlierStudy>() == nullptr, "study:NAME has a meaning only in a config");
    } else {
      name.source = std::make_shared<CallersFunction>(std::get<Chooser>(strategy), setup_.rules);
    }
    // A study refuses two contestants with one label, but a strategy may be compared with itself.
    if (!is_opponent && !name.label.empty() && !labels_.insert(name.label).second)
      name.alias = name.label + " again";
    context_.lent[text] = name;
    return text;
  }

  const Setup& setup_;
  MemorySink memory_;
  Context context_;
  std::set<std::string> labels_;
};

}  // namespace

Measurement measure(const Strategy& strategy, const Setup& setup) {
  return Simulation({&strategy}, setup).measurement(0);
}

Comparison compare(const Strategy& strategy, const Strategy& baseline, const Setup& setup) {
  // The study compares each strategy with the one listed before it.
  const Simulation both({&baseline, &strategy}, setup);
  return {.strategy = both.measurement(1),
          .baseline = both.measurement(0),
          .difference = both.interval("pairs", "difference"),
          .p_value = both.number("pairs", "p_value")};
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
