#include <algorithm>
#include <bit>
#include <cmath>

#include <fmt/core.h>

#include "base/text.hpp"
#include "experiments/bots/bot_names.hpp"
#include "experiments/bots/strategy_names.hpp"
#include "experiments/output/terminal_table.hpp"
#include "experiments/stats/means.hpp"
#include "experiments/studies/sevens_options.hpp"
#include "experiments/studies/study.hpp"
#include "sim/sevens/notation.hpp"
#include "solvers/sevens/exact.hpp"

namespace playout {
namespace {

using enum Look;
using sevens::Chance;

constexpr std::string_view kClairvoyant = "clairvoyant";
constexpr std::uint64_t kMostDeals = 1'000'000'000;
/// The contestant's chances are tallied in fixed point, as counts of these parts of 1.
constexpr double kParts = 0x1p32;
/// A seat's record is its probability, then the high and the low half of its lines.
constexpr std::size_t kWordsPerSeat = 3;

/// Like `opponents_type()`, but `clairvoyant` is a name too.
Type with_clairvoyant(std::string placeholder) {
  Type type = opponents_type();
  type.placeholder = std::move(placeholder);
  type.standardise = [plain = type.standardise](std::string_view text, const std::string& folder) {
    std::vector<std::string> names = split_strategies(text, '+', folder);
    for (std::string& name : names) {
      name =
          lower_case(trim(name)) == kClairvoyant ? std::string(kClairvoyant) : plain(name, folder);
    }
    return join(names, "+");
  };
  type.input_files = [plain = type.input_files](const std::string& value) {
    std::vector<std::string> names = opponent_names(value);
    std::erase(names, kClairvoyant);
    return names.empty() ? names : plain(join(names, "+"));
  };
  return type;
}

/// The deals to solve, numbered from 0, and who plays them.
class Problem {
 public:
  explicit Problem(const Settings& settings) : settings_(settings), rules_(rules_from(settings)) {
    check_deals();
    const std::string& contestant = settings.text("strategy");
    if (opponent_names(contestant).size() > 1) {
      settings.refuse("strategy", "names one hand's strategy; give the others' as opponents");
    }
    add_player("strategy", contestant);
    for (const std::string& name : opponent_names_from(settings)) add_player("opponents", name);
  }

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

  const std::string& name(int hand, std::uint64_t item) const { return names_[role(hand, item)]; }

  /// By hand.
  std::vector<Chance> solve(std::uint64_t item) const {
    const SeatedDeal seated = deal(item);
    std::vector<sevens::ExactPlayer> by_seat(players());
    for (int hand = 0; hand < players(); ++hand) {
      by_seat[seat_of(hand, seated)] = {rankings_[role(hand, item)].get(),
                                        name(hand, item) == kClairvoyant};
    }
    std::vector<Chance> chances = solve_exactly(rules_, seated.hands, by_seat);
    std::ranges::rotate(chances, chances.begin() + seat_of(0, seated));
    return chances;
  }

 private:
  std::uint64_t number(std::uint64_t item) const { return settings_.count("game") + item; }

  /// 0 for the contestant, and from 1 for the opponents.
  int role(int hand, std::uint64_t item) const {
    return (hand + players() - contestant_hand(item)) % players();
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

  void add_player(std::string_view key, const std::string& name) {
    if (name == kClairvoyant && rules_.free_passes > 0) {
      settings_.refuse("passes",
                       "clairvoyant can't be solved with free passes, since its play would depend "
                       "on more than the table and the turn; use 0");
    }
    const sevens::Strategy strategy =
        name == kClairvoyant ? sevens::Strategy{} : make_strategy(name, rules_);
    if (strategy.make_player) {
      settings_.refuse(key, quote(name) +
                                " can't be solved exactly, since its moves may depend on more than "
                                "the position; estimate it with `playout sevens simulate --deal`");
    }
    names_.push_back(strategy_labels({name}).front());
    rankings_.push_back(strategy.ranking);
  }

  const Settings& settings_;
  sevens::Rules rules_;
  std::vector<std::string> names_;
  std::vector<std::shared_ptr<const sevens::Ranking>> rankings_;
};

void solve_chunk(const Problem& problem, Chunk& chunk) {
  for (std::uint64_t item = chunk.begin; item < chunk.end; ++item) {
    const std::vector<Chance> chances = problem.solve(item);
    for (const auto& [probability, lines] : chances) {
      chunk.records.insert(chunk.records.end(), {std::bit_cast<std::uint64_t>(probability),
                                                 static_cast<std::uint64_t>(lines >> 64),
                                                 static_cast<std::uint64_t>(lines)});
    }
    const double own = chances[problem.contestant_hand(item)].probability;
    chunk.tally.counts[0] += std::llround(kParts * own);
    chunk.tally.counts[1] += std::llround(kParts * own * own);
  }
}

void add_row(const Problem& problem, std::uint64_t row, std::span<const std::uint64_t> record,
             Table& table) {
  const std::uint64_t item = row / problem.players();
  const auto hand = static_cast<int>(row % problem.players());
  const SeatedDeal deal = problem.deal(item);
  const int seat = problem.seat_of(hand, deal);
  table.add({hand + 1, std::bit_cast<double>(record[0]),
             sevens::to_string(sevens::LineCount{record[1]} << 64 | record[2]), seat + 1,
             problem.name(hand, item), to_string(deal.hands[seat]), problem.game(item),
             problem.players()});
}

void summarise(const Settings& settings, const Milestone& end, Results& results) {
  const double confidence = settings.number("confidence");
  const Estimate mean = estimate_mean_probability(static_cast<double>(end.tally.counts[0]) / kParts,
                                                  static_cast<double>(end.tally.counts[1]) / kParts,
                                                  end.items, confidence);
  const std::string name = strategy_labels({settings.text("strategy")}).front();
  results.table("summary", {"strategy", "games", "win_rate", "std_error", "ci_low", "ci_high"}, 0)
      .add({name, end.items, mean.value, mean.std_error, mean.low, mean.high});
  results.finding(fmt::format("Over {} deals, {} wins {} against {} ({:g}% interval: {} to {}).",
                              with_commas(end.items), name, percent(mean.value),
                              opponents_label(settings.text("opponents")), 100 * confidence,
                              percent(mean.low), percent(mean.high)));
}

void exact(const Settings& settings, Driver& driver, Results& results) {
  const Problem problem(settings);
  Table& table = results.table("exact", {"hand",
                                         {"win_probability", kPercent},
                                         "lines",
                                         "seat",
                                         "played_by",
                                         "cards",
                                         {"game", problem.deals() > 1 ? kPlain : kHidden},
                                         {"players", kHidden}});
  std::uint64_t rows = 0;
  Work work{.items = problem.deals(), .unit = "deals"};
  work.empty.counts.resize(2);
  work.make_worker = [&] { return std::bind_front(solve_chunk, std::cref(problem)); };
  work.consume = [&](std::span<const std::uint64_t> records) {
    for (; !records.empty(); records = records.subspan(kWordsPerSeat)) {
      add_row(problem, rows++, records, table);
    }
    return true;
  };
  const Milestones milestones = driver.run(work);
  if (problem.deals() > 1) summarise(settings, milestones.back(), results);
}

Job prepare(const Settings& settings) {
  const std::uint64_t deals = Problem(settings).deals();
  return {with_commas(deals) + (deals == 1 ? " deal" : " deals"), std::bind_front(exact, settings)};
}

}  // namespace

StudyKind sevens_exact() {
  Option opponents = opponents_option();
  opponents.type = with_clairvoyant(opponents.type.placeholder);
  return {
      .name = "sevens.exact",
      .summary = "Compute each hand's exact chance of winning a deal",
      .example = "playout sevens exact --game 0 --strategy clairvoyant",
      .options = with_rule_options({
          deal_option("the hands in playing order; the rules say who starts"),
          {"game", "in place of deal, the deal of this game of the seed",
           count_type(0, kMostGames)},
          {.name = "games",
           .help = "how many deals to solve, from game on",
           .type = count_type(1, kMostDeals),
           .fallback = "1",
           .effect = Effect::kExtent},
          {"strategy", "how the contestant plays: random, a card ranking, or clairvoyant",
           with_clairvoyant("STRATEGY"), "random"},
          {.name = "hand",
           .help = "the contestant's hand (default: the first of a deal, or its seat in a game)",
           .type = count_type(1, sevens::kMostPlayers),
           .effect = Effect::kRows},
          opponents,
          confidence_option(),
          seed_option(),
      }),
      .tables = {"exact", "summary"},
      .prepare = prepare};
}

}  // namespace playout
