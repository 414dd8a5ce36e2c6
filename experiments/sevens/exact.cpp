#include "solvers/sevens/exact.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/compare/score_columns.hpp"
#include "experiments/sevens/exact_sums.hpp"
#include "experiments/sevens/studies.hpp"
#include "sim/sevens/notation.hpp"

namespace playout {
namespace {

using enum Look;
using sevens::Chance;

constexpr std::uint64_t kMostDeals = 1'000'000'000;

/// The deals to solve, numbered from 0, and who plays them.
class Problem {
 public:
  Problem(const Settings& settings, Environment& environment)
      : settings_(settings), rules_(rules_from(settings)), scoring_(exact_scoring(rules_)) {
    check_deals();
    if (rules_.has_pass_limit()) {
      settings.refuse("pass_limit",
                      "exact can't solve a game with a pass limit, because it has too many "
                      "positions; estimate the chances with `playout sevens simulate --deal`");
    }
    const SevensRoster roster(settings, environment);
    const std::vector<StrategyName> contestant = roster.named("strategy");
    if (contestant.size() > 1 || contestant.front().is_self()) {
      settings.refuse("strategy",
                      "must be one strategy; give the other hands' strategies as opponents");
    }
    add_role("strategy", contestant.front(), roster.maker());
    for (const StrategyName& name : roster.opponents()) {
      add_role("opponents", name.is_self() ? contestant.front() : name, roster.maker());
    }
  }

  const Scoring& scoring() const { return scoring_; }
  bool has_costs() const { return scoring_.objective != kWin; }
  std::size_t words_per_seat() const { return has_costs() ? 4 : 3; }
  int players() const { return rules_.players; }
  std::uint64_t deals() const { return settings_.count("games"); }
  Cell game(std::uint64_t item) const { return settings_.has("game") ? number(item) : Cell(); }

  SeatedDeal deal(std::uint64_t item) const {
    if (settings_.has("deal")) return deal_from(settings_);
    return {sevens::deal(rules_, game_key(settings_.count("seed"), number(item)))};
  }

  int seat_of(int hand, const SeatedDeal& deal) const {
    return (hand + players() - deal.first_hand) % players();
  }

  int contestant_hand(std::uint64_t item) const {
    if (settings_.has("hand")) return settings_.integer("hand") - 1;
    return settings_.has("deal") ? 0 : static_cast<int>(number(item) % players());
  }

  const std::string& name(int hand, std::uint64_t item) const { return role(hand, item).label; }

  /// Returns each hand's chance, in the order of the hands and not of the seats.
  std::vector<Chance> solve(std::uint64_t item, sevens::ExactSolver& solver) const {
    const SeatedDeal seated = deal(item);
    std::vector<sevens::ExactPlayer> by_seat(players());
    for (int hand = 0; hand < players(); ++hand) {
      by_seat[seat_of(hand, seated)] = {role(hand, item).strategy.ranking(),
                                        role(hand, item).is_clairvoyant};
    }
    std::vector<Chance> chances = solver.solve(rules_, seated.hands, by_seat);
    std::ranges::rotate(chances, chances.begin() + seat_of(0, seated));
    return chances;
  }

 private:
  struct Role {
    std::string label;
    bool is_clairvoyant;
    sevens::Strategy strategy;
  };

  std::uint64_t number(std::uint64_t item) const { return settings_.count("game") + item; }

  const Role& role(int hand, std::uint64_t item) const {
    return roles_[(hand + players() - contestant_hand(item)) % players()];
  }

  void check_deals() const {
    if (settings_.has("deal") == settings_.has("game")) {
      throw InputError("give either deal, as HAND/HAND/..., or game, the number of a seed's deal");
    }
    if (settings_.has("deal") && deals() > 1) {
      settings_.refuse("games", "a typed deal is solved once; give game for a range of deals");
    }
    if (contestant_hand(0) >= players()) {
      settings_.refuse("hand", fmt::format("there are only {} hands", players()));
    }
  }

  void add_role(std::string_view key, const StrategyName& name, StrategyMaker& maker) {
    Role& added = roles_.emplace_back(Role{name.label, name.as<Clairvoyant>() != nullptr});
    if (added.is_clairvoyant && rules_.free_passes > 0) {
      settings_.refuse("passes",
                       "clairvoyant can't be solved with free passes, since its play would depend "
                       "on more than the table and the turn; use 0");
    }
    if (added.is_clairvoyant) return;
    added.strategy = maker.make_working(name);
    if (added.strategy.kind() <= sevens::Strategy::Kind::kRanking) return;
    settings_.refuse(
        key, quote(name.canonical()) +
                 " can't be solved exactly, since its moves may depend on more than "
                 "the cards on the table; estimate it with `playout sevens simulate --deal`");
  }

  const Settings& settings_;
  sevens::Rules rules_;
  Scoring scoring_;
  /// The contestant's role, and then the opponents' roles in playing order.
  std::vector<Role> roles_;
};

/// Each hand's record has its probability, the high and low halves of its count of lines, and its
/// mean cards or pips left if those are the objective.
void solve_chunk(const Problem& problem, sevens::ExactSolver& solver, Chunk& chunk) {
  for (std::uint64_t item = chunk.begin; item < chunk.end; ++item) {
    const std::vector<Chance> chances = problem.solve(item, solver);
    const SeatedDeal deal = problem.deal(item);
    const auto mean_of = [&](int hand) { return solver.mean_costs()[problem.seat_of(hand, deal)]; };
    for (int hand = 0; hand < problem.players(); ++hand) {
      const auto& [probability, lines] = chances[hand];
      chunk.records.insert(chunk.records.end(), {std::bit_cast<std::uint64_t>(probability),
                                                 static_cast<std::uint64_t>(lines >> 64),
                                                 static_cast<std::uint64_t>(lines)});
      if (problem.has_costs()) chunk.records.push_back(std::bit_cast<std::uint64_t>(mean_of(hand)));
    }
    const int own = problem.contestant_hand(item);
    const Scoring& scoring = problem.scoring();
    for (const std::size_t place : scoring.scored_measures()) {
      const Measure& measure = scoring.measures[place];
      const auto steps = static_cast<double>(kExactSteps);
      const double value = place == kWin ? chances[own].probability : mean_of(own);
      const double share = value * static_cast<double>(measure.unit) / steps;
      TallyPart(measure).add(chunk.tally, 0, 0,
                             {1, std::llround(steps * share),
                              Wide{std::llround(steps * share * share)} * kExactSteps});
    }
  }
}

void add_row(const Problem& problem, std::uint64_t row, std::span<const std::uint64_t> record,
             bool has_mean, Table& table) {
  const std::uint64_t item = row / problem.players();
  const auto hand = static_cast<int>(row % problem.players());
  const SeatedDeal deal = problem.deal(item);
  const int seat = problem.seat_of(hand, deal);
  Row cells = {hand + 1,
               std::bit_cast<double>(record[0]),
               sevens::to_string(sevens::LineCount{record[1]} << 64 | record[2]),
               seat + 1,
               problem.name(hand, item),
               to_string(deal.hands[seat]),
               problem.game(item),
               problem.players()};
  if (has_mean) cells.emplace_back(std::bit_cast<double>(record[problem.has_costs() ? 3 : 0]));
  table.add(cells);
}

void summarise(const Settings& settings, const Scoring& scoring, const Milestone& end,
               Results& results) {
  const ScoreColumns score(scoring, settings, results);
  const Score own = Scores(scoring, end.tally).of(0);
  const Estimate mean = score.estimate(own.objective);
  const std::string name = settings.at("strategy").label();
  constexpr ScoreColumns::Parts kParts{.wins = false, .std_error = true};
  results
      .table("summary", score.columns({option_column("strategy"), option_column("games")}, kParts),
             0)
      .add(score.row({name, end.items}, own, kParts));
  results.finding(fmt::format("Over {} deals, {} {} against {} {}.", with_commas(end.items), name,
                              score.outcome(mean.value), settings.at("opponents").label(),
                              score.interval(mean)));
}

void exact(const Settings& settings, Environment& environment, Driver& driver, Results& results) {
  const Problem problem(settings, environment);
  const bool has_mean = ScoreColumns(problem.scoring(), settings, results).has_mean();
  std::vector<Column> columns = {"hand",
                                 as_percent("win_probability"),
                                 wide_count("lines"),
                                 "seat",
                                 "played_by",
                                 "cards",
                                 Column("game", problem.deals() > 1 ? kPlain : kHidden),
                                 option_column("players", kHidden)};
  if (has_mean) columns.emplace_back("mean");
  Table& table = results.table("exact", columns);
  std::uint64_t rows = 0;
  Work work{.items = problem.deals(), .unit = "deals"};
  work.make_worker = [&] {
    return [&problem, solver = sevens::ExactSolver()](Chunk& chunk) mutable {
      solve_chunk(problem, solver, chunk);
    };
  };
  work.consume = [&](std::span<const std::uint64_t> records) {
    for (; !records.empty(); records = records.subspan(problem.words_per_seat())) {
      add_row(problem, rows++, records, has_mean, table);
    }
    return true;
  };
  const Milestones milestones = driver.run(work);
  if (problem.deals() > 1) summarise(settings, problem.scoring(), milestones.back(), results);
}

Job prepare_exact(const Settings& settings, Environment& environment) {
  return {counted(Problem(settings, environment).deals(), "deal"),
          std::bind_front(exact, settings, std::ref(environment))};
}

}  // namespace

StudyKind sevens_exact() {
  Option opponents = opponents_option(sevens_names(Sight::kEveryHand));
  OptionType contestant = opponents.type;
  contestant.placeholder = "STRATEGY";
  return {
      .name = "sevens.exact",
      .summary = "Compute each hand's exact chance of winning a deal",
      .example = "playout sevens exact --game 0 --strategy clairvoyant",
      .options = with_sevens_options({
          deal_option("the hands in playing order; the rules say who starts"),
          {"game", "in place of deal, solve the deal that has this number in simulate",
           count_type(0, kMostGames)},
          {"games", "how many deals to solve, starting at game", count_type(1, kMostDeals), "1",
           Effect::kExtent},
          {"strategy", "how the contestant plays: random, a card ranking, or clairvoyant",
           contestant, "random"},
          {"hand", "the contestant's hand (default: the first of a deal, or its seat in a game)",
           count_type(1, sevens::kMostPlayers), kNoDefault, Effect::kRows},
          opponents,
          confidence_option(),
          seed_option(),
      }),
      .tables = {"exact", "summary"},
      .prepare = prepare_exact,
      .label_values = label_strategies};
}

}  // namespace playout
