// Repeats studies with many seeds, and counts how often their 95% intervals hold the true value.
// Run it through scripts/interval-coverage.
#include <cstdio>
#include <map>

#include <fmt/core.h>

#include "experiments/run/run.hpp"
#include "experiments/sevens/game.hpp"
#include "experiments/sevens/move_odds.hpp"
#include "experiments/studies.hpp"
#include "experiments/table/csv.hpp"
#include "experiments/table/memory_sink.hpp"
#include "sim/sevens/scalar_engine.hpp"
#include "sim/sevens/strategies/built_in.hpp"
#include "sim/sevens/strategies/learned.hpp"
#include "sim/sevens/strategies/search.hpp"
#include "tests/compare/lottery.hpp"

namespace playout {
namespace {

constexpr double kLevel = 0.95;
constexpr double kLeastCoverage = 0.93;
constexpr int kRepeats = 2000;
/// A row with fewer games is not counted.
constexpr int kFewestGames = 1000;

using Keys = std::map<std::string, std::string>;

struct Coverage {
  void add(double low, double high, double truth) {
    held += low <= truth && truth <= high ? 1 : 0;
    ++intervals;
  }
  double share() const { return static_cast<double>(held) / intervals; }

  int held = 0;
  int intervals = 0;
};

/// By the quantity that the intervals are of.
using Coverages = std::map<std::string, Coverage>;

struct Case {
  std::string name;
  std::function<Coverages()> measure;
};

StudyResult study(const Keys& keys, int seed, int count = 1) {
  Catalog catalog = built_in_catalog();
  lottery::add_to(catalog);
  std::vector<Entry> entries = {{"name", {"it"}}, {"threads", {"1"}}, {"seed", {}, true}};
  for (int i = 0; i < count; ++i) entries.back().values.push_back(std::to_string(seed + i));
  for (const auto& [key, value] : keys) entries.push_back({key, {value}});
  MemorySink memory;
  run({.studies = {{"", entries}}}, catalog, {.sinks = {&memory}});
  return memory.studies().at("it");
}

std::vector<double> numbers(const MemoryTable& table, const std::string& column) {
  return list_of(table.column(column),
                 [](const Cell& cell) { return read_number(option_text(cell)).value_or(NAN); });
}

/// Calls `visit(quantity, value, low, high)` for each interval of the tables.
void for_each_interval(const StudyResult& result, const std::vector<std::string>& tables,
                       const auto& visit) {
  for (const std::string& name : tables) {
    const MemoryTable& table = result.tables.at(name);
    const auto has = [&](const char* column) { return contains(table.columns(), column); };
    std::vector<std::string> rows(table.rows().size(), name);
    for (const char* const column : {"strategy", "baseline", "seat", "value", "field"}) {
      if (!has(column)) continue;
      const std::vector<Cell> cells = table.column(column);
      for (std::size_t i = 0; i < rows.size(); ++i) rows[i] += " " + option_text(cells[i]);
    }
    const auto visit_all = [&](const std::string& column, const std::string& prefix) {
      const std::vector<double> games = numbers(table, "games");
      const std::vector<double> values = numbers(table, column);
      const std::vector<double> lows = numbers(table, prefix + "_low");
      const std::vector<double> highs = numbers(table, prefix + "_high");
      for (std::size_t i = 0; i < rows.size(); ++i) {
        if (games[i] >= kFewestGames) visit(rows[i] + " " + column, values[i], lows[i], highs[i]);
      }
    };
    const std::array columns = {"rating", "difference", "mean", "win_rate"};
    visit_all(*std::ranges::find_if(columns, has), "ci");
    if (has("mean_low")) visit_all("mean", "mean");
  }
}

/// The true values are those of one run of four million games.
Coverages of_study(Keys keys, const std::vector<std::string>& tables) {
  keys.emplace("games", std::to_string(kFewestGames));
  Keys long_run = keys;
  long_run["games"] = "4M";
  for (const char* const key : {"precision", "precision_on", "min_games", "field_games"})
    long_run.erase(key);
  std::map<std::string, double> truths;
  for_each_interval(
      study(long_run, 0), tables,
      [&](const std::string& name, double value, double, double) { truths[name] = value; });
  Coverages found;
  constexpr int kSeedsInRun = 100;
  for (int seed = 1; seed <= kRepeats; seed += kSeedsInRun) {
    for_each_interval(study(keys, seed, kSeedsInRun), tables,
                      [&](const std::string& name, double, double low, double high) {
                        found[name].add(low, high, truths.at(name));
                      });
  }
  return found;
}

/// For a study that is too slow to repeat: games are drawn again and again from those of one run.
Coverages of_resampled(const std::vector<double>& games, const Scale& scale) {
  Sample all{games.size()};
  for (const double value : games) all.sum += value;
  Coverage found;
  for (int repeat = 0; repeat < kRepeats; ++repeat) {
    Sample sample{kFewestGames};
    for (int game = 0; game < kFewestGames; ++game) {
      const double value = games[game_key(repeat, game) % games.size()];
      sample.sum += value;
      sample.squares += value * value;
    }
    const Estimate mean = scale.estimate(sample);
    found.add(mean.low, mean.high, all.mean());
  }
  return {{"mean", found}};
}

/// Of each move's objective.
std::vector<double> true_means(const sevens::View& view, const sevens::Strategy& base,
                               const std::vector<sevens::Strategy>& others, int rounds) {
  using namespace sevens;
  // A chain's later deals owe the least to its start. Exact deals come in no random order.
  const Rollouts rollouts(view, model_of(others));
  const int first = rollouts.is_exact() ? 0 : kMostSamples / 2;
  std::vector<Candidate> moves = candidates_in(view, *base.ranking());
  std::vector<double> truths(moves.size());
  for (int round = 0; round < rounds; ++round) {
    rollouts.play(game_key(0, round), kMostSamples, moves);
    for (std::size_t i = 0; i < moves.size(); ++i) {
      for (const int score : std::span(moves[i].scores).subspan(first))
        truths[i] +=
            view.rules.objective == Objective::kWins ? score : top_score(view.rules) - score;
    }
  }
  for (double& truth : truths) truth /= rounds * (kMostSamples - first);
  return truths;
}

/// The intervals of `advise` and of `review`'s mistakes, after so many turns of one game among
/// these opponents. Plans are left as they start, so that all seeds have the same true values.
Coverages of_moves(sevens::Rules rules, const char* opponents, int game, int turns, int rounds) {
  using namespace sevens;
  const std::vector<Strategy> others = {find_built_in(opponents).make(rules)};
  ScalarEngine engine(rules, 1);
  engine.play_one(sevens::Lineup(rules.players, others.data()), game);
  const auto history = std::span(engine.history()).first(turns);
  sevens::Game state(rules, deal(rules, game_key(1, game)));
  for (const Move move : history) move ? state.play(*move) : state.pass();
  const View view = view_of(state, history);
  const Strategy base = learned(rules);
  const Scale scale = sevens_scoring(rules).scale(kLevel);

  const std::vector<double> truths = true_means(view, base, others, 250 * std::max(rounds, 4));

  Coverages found;
  constexpr int kSeeds = 20;
  for (int seed = 1; seed <= kSeeds; ++seed) {
    MoveOdds odds(view, *base.ranking(), model_of(others), seed, 0);
    odds.measure_correlation();
    for (std::uint64_t repeat = 0; repeat < kRepeats / kSeeds; ++repeat) {
      Tally tally;
      odds.count(repeat * rounds, (repeat + 1) * rounds, tally);
      for (std::size_t i = 0; i < truths.size(); ++i) {
        const Estimate own = scale.estimate(odds.score(tally, i).objective);
        found[fmt::format("move {}", i)].add(own.low, own.high, truths[i]);
        if (i == 0) continue;
        const Estimate loss = odds.loss(tally, 0, i, kLevel);
        found[fmt::format("loss {}", i)].add(loss.low, loss.high,
                                             (scale.is_rate ? 1 : -1) * (truths[0] - truths[i]));
      }
    }
  }
  return found;
}

std::vector<Case> cases() {
  std::vector<Case> all;
  const auto add = [&](const std::string& name, const std::string& kind, Keys keys,
                       const std::vector<std::string>& tables) {
    keys["kind"] = kind;
    all.push_back({name, [=] { return of_study(keys, tables); }});
  };
  const std::vector<std::string> both = {"summary", "pairs"};
  const std::string lapsing = "tests/data/strategies/lapsing.cpp";
  for (const std::string objective : {"wins", "pips"}) {
    const std::string of = "Sevens, " + objective + ": ";
    add(of + "strategies, pairs, seats and groups", "sevens.simulate",
        {{"objective", objective},
         {"strategy", "lanes,first"},
         {"by", "sevens"},
         {"games", "4000"}},
        {"summary", "pairs", "seats", "groups"});
    Keys rare = {{"objective", objective}, {"strategy", lapsing}, {"vary", "lapse=0,0.001,0.004"}};
    add(of + "pairs that rarely differ", "sevens.simulate", rare, {"pairs"});
    rare.insert({{"precision", objective == "wins" ? "0.004" : "0.1"},
                 {"precision_on", "pairs"},
                 {"min_games", "1000"},
                 {"games", "1M"}});
    add(of + "the same, stopped at a precision", "sevens.simulate", rare, {"pairs"});
    add(of + "ratings and fields", "sevens.tournament",
        {{"objective", objective}, {"strategy", "lanes,random"}, {"field_games", "1000"}},
        {"ratings", "fields"});
  }
  add("Sevens, pips: rare passes that put a player out", "sevens.simulate",
      {{"objective", "pips"},
       {"pass_limit", "3"},
       {"strategy", lapsing},
       {"vary", "lapse=0,0.001,0.004"}},
      both);
  add("Sevens, pips: a deal that one seat nearly always wins", "sevens.simulate",
      {{"objective", "pips"},
       {"players", "2"},
       {"strategy", "lanes"},
       {"games", "2000"},
       {"deal",
        "2C 3C 4C 5C 6C 7C 8C 9C 10C JC QC KC AC 7D 8D 6D 7H 8H 6H 7S 8S 6S 9D 5D 9H JH/"
        "AD 2D 3D 4D 10D JD QD KD AH 2H 3H 4H 5H 10H QH KH AS 2S 3S 4S 5S 9S 10S JS QS KS"}},
      {"seats"});
  const std::string redraws = "redraw=0,0.002,0.01,0.5";
  for (const char* const size : {"0.001", "1000"}) {
    add(fmt::format("Scores: signed, of size {}", size), "lottery.simulate",
        {{"size", size}, {"vary", redraws}}, both);
  }
  add("Scores: pairs stopped at a precision", "lottery.simulate",
      {{"size", "1000"},
       {"vary", "redraw=0,0.004"},
       {"precision", "15"},
       {"precision_on", "pairs"},
       {"min_games", "1000"},
       {"games", "1M"}},
      {"pairs"});
  for (const auto& [prizes, words] :
       Keys{{"jackpot", "a jackpot in one game of 200"}, {"doubling", "a long tail"}})
    add("Scores: " + words, "lottery.simulate", {{"prizes", prizes}, {"vary", redraws}}, both);
  // More redraws would make ruin so rare that many runs never see it.
  add("Scores: ruin in one game of 200", "lottery.simulate",
      {{"prizes", "ruin"}, {"vary", "redraw=0,0.002,0.01,0.1"}}, both);
  for (const std::string prizes : {"shared", "rarely shared"}) {
    add("Wins: " + prizes, "lottery.simulate",
        {{"prizes", prizes}, {"objective", "wins"}, {"vary", redraws}}, both);
  }
  add("Scores: a tournament whose seats score alike", "lottery.tournament",
      {{"players", "4"}, {"vary", "redraw=0,0.01"}, {"field_games", "0"}}, {"ratings"});

  const auto add_moves = [&](const std::string& name, auto... arguments) {
    all.push_back({"Moves: " + name, [=] { return of_moves(arguments...); }});
  };
  const sevens::Rules pips{.objective = sevens::Objective::kPipsLeft};
  add_moves("against random players", sevens::Rules(), "random", 0, 16, 2);
  add_moves("against `lanes`", sevens::Rules(), "lanes", 0, 32, 2);
  add_moves("against `lanes`, a slow chain", sevens::Rules(), "lanes", 4, 32, 1);
  add_moves("against `lanes`, a chain that starts badly", sevens::Rules(), "lanes", 5, 32, 8);
  add_moves("pips, against random players", pips, "random", 0, 16, 2);
  add_moves("pips, against `lanes`", pips, "lanes", 0, 32, 2);

  all.push_back({"The loss per game of `review`", [] {
                   const StudyResult result = study({{"kind", "sevens.review"},
                                                     {"strategy", "learned"},
                                                     {"games", "1"},
                                                     {"mistakes", "0"}},
                                                    1, kFewestGames);
                   return of_resampled(numbers(result.tables.at("summary"), "loss_per_game"),
                                       {kLevel, false});
                 }});
  all.push_back(
      {"The mean chance of `exact`", [] {
         const StudyResult result = study(
             {{"kind", "sevens.exact"}, {"strategy", "lanes"}, {"game", "0"}, {"games", "100"}}, 1);
         return of_resampled(numbers(result.tables.at("exact"), "win_probability"), {kLevel});
       }});
  return all;
}

/// Returns whether every quantity of the cases reached kLeastCoverage.
bool print_table(std::string_view wanted) {
  bool passed = true;
  fmt::print("| Case | Quantities | Lowest | Highest |\n|---|---|---|---|\n");
  for (const Case& each : cases()) {
    if (each.name.find(wanted) == std::string::npos) continue;
    std::vector<double> shares;
    for (const auto& [quantity, coverage] : each.measure()) {
      // A group that only now and then has enough games gives too few intervals to judge.
      if (coverage.intervals < kRepeats / 2) continue;
      shares.push_back(coverage.share());
      if (coverage.share() >= kLeastCoverage) continue;
      fmt::print(stderr, "Too low: {}, {:.1f}%\n", quantity, 100 * coverage.share());
      passed = false;
    }
    if (shares.empty()) throw std::logic_error(each.name + " has no interval");
    fmt::print("| {} | {} | {:.1f}% | {:.1f}% |\n", each.name, shares.size(),
               100 * std::ranges::min(shares), 100 * std::ranges::max(shares));
    std::fflush(stdout);
  }
  return passed;
}

}  // namespace
}  // namespace playout

int main(int count, char** words) try {
  return playout::print_table(count > 1 ? words[1] : "") ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
