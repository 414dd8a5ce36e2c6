#include "experiments/older_formats/tallies.hpp"

#include <map>

#include <fmt/core.h>

#include "experiments/dimension/census.hpp"
#include "experiments/driver/work_keys.hpp"
#include "experiments/sevens/contest/contest.hpp"
#include "experiments/sevens/exact_sums.hpp"
#include "experiments/sevens/game.hpp"
#include "sim/seatings.hpp"
#include "sim/sevens/lookahead/rollouts.hpp"
#include "solvers/dimension/score.hpp"

namespace playout {
namespace {

/// Hands out an old chunk's counts in order. Past the end it gives zeros, since a chunk of format 1
/// lacks the last counts of format 2.
class Counts {
 public:
  explicit Counts(const Chunk& chunk) : rest_(chunk.tally.counts) {}

  Wide next() { return rest_.empty() ? 0 : std::exchange(rest_, rest_.subspan(1)).front(); }
  std::vector<Wide> next(std::size_t count) {
    std::vector<Wide> values(count);
    std::ranges::generate(values, [this] { return next(); });
    return values;
  }

 private:
  std::span<const std::uint64_t> rest_;
};

std::size_t pairs_of(std::size_t players) { return players * (players - 1) / 2; }

/// `products` has, for each pair of players, the sum of the products of their values.
void add_gaps(Counts products, const std::vector<Wide>& squares, Tally& tally) {
  for (std::size_t i = 0; i < squares.size(); ++i) {
    for (std::size_t other = 0; other < i; ++other)
      add_squared_gaps(tally, i, other, squares[i] + squares[other] - 2 * products.next());
  }
}

/// Converts one job's pieces of work, in the order in which the job did them.
struct OldJob {
  /// Converts the next piece of work. Returns false if the checkpoint has none whose old tally had
  /// `counts` counts. `shape` gives the work's name and empty tally in the current format, and says
  /// whether it has records. `fill` makes the new tally from an old chunk.
  bool convert(std::size_t counts, const Work& shape,
               const std::function<void(const Chunk&, Tally&)>& fill) {
    Work old_shape = shape;
    old_shape.empty.counts.resize(counts);
    WorkKeys old_next = old_keys;
    WorkKeys new_next = new_keys;
    const std::uint64_t new_key = new_next.begin(shape);
    std::optional<Chunk> old_total;
    Tally new_total = shape.empty;
    checkpoint.recall(old_next.begin(old_shape), UINT64_MAX, [&](const Chunk& old) {
      environment.cancellation().throw_if_requested();
      Chunk chunk{old.begin, old.end, shape.empty, old.records};
      fill(old, chunk.tally);
      checkpoint.keep(new_key, chunk);
      new_total += chunk.tally;
      if (!old_total) old_total = {.tally = {std::vector<std::uint64_t>(old.tally.counts.size())}};
      old_total->end = old.end;
      old_total->tally += old.tally;
      return true;
    });
    if (!old_total) return false;
    (old_keys = old_next).end({old_total->end, old_total->tally});
    (new_keys = new_next).end({old_total->end, new_total});
    return true;
  }

  const Settings& settings;
  Environment& environment;
  Checkpoint& checkpoint;
  WorkKeys old_keys;
  WorkKeys new_keys;
};

Work with_records(bool has_records = true) {
  return has_records ? Work{.consume = [](auto) { return true; }} : Work();
}

/// The old layout of a trial, in order:
///   for each contestant, its cards left, its passes, and its wins in each of eight seats
///   for each pair, the games that both won
///   for each group, its games and each contestant's wins
///   unless wins are compared: for each of eight seats and then each group, each contestant's sum
///     and sum of squares; and then each pair's sum of products
///   from format 2, and left out of the key: the games, and each contestant's pips and times out
struct OldTrial {
  bool has_sums() const { return scoring.objective != kWin; }

  bool convert(OldJob& job, const Work& shape) const {
    std::size_t groups = 0;
    for (const Grouping& grouping : groupings) groups += grouping.groups;
    std::size_t counts =
        players * (2 + sevens::kMostPlayers) + pairs_of(players) + groups * (players + 1);
    if (has_sums()) counts += 2 * players * (sevens::kMostPlayers + groups) + pairs_of(players);
    return job.convert(counts, shape, std::bind_front(&OldTrial::fill, this));
  }

  void fill(const Chunk& old, Tally& tally) const {
    const auto total = [&](std::size_t measure, std::size_t player, Wide games, Wide sum) {
      TallyPart(scoring.measures[measure]).add(tally, player, 0, {games, sum});
    };
    Counts counts(old);
    const TallyPart wins(scoring.measures[kWin], by_seat(seats));
    for (std::size_t i = 0; i < players; ++i) {
      total(kCardsLeft, i, old.size(), counts.next());
      total(kPasses, i, old.size(), counts.next());
      const std::vector<Wide> won = counts.next(sevens::kMostPlayers);
      for (int seat = 0; seat < seats; ++seat)
        wins.add(tally, i, seat,
                 sums_of_wins(games_with_remainder(seat, seats, old.begin, old.end), won[seat]));
    }
    Counts products = counts;
    counts.next(pairs_of(players));
    for_each_group([&](const Grouping& grouping, std::size_t group) {
      const Wide games = counts.next();
      for (std::size_t i = 0; i < players; ++i)
        TallyPart(scoring.measures[kWin], grouping)
            .add(tally, i, group, sums_of_wins(games, counts.next()));
    });
    if (has_sums()) {
      for (int seat = 0; seat < seats; ++seat) add_sums(by_seat(seats), seat, counts, tally);
      counts.next(2 * players * (sevens::kMostPlayers - seats));
      for_each_group(
          [&](const Grouping& by, std::size_t group) { add_sums(by, group, counts, tally); });
      products = counts;
      counts.next(pairs_of(players));
    }
    const TallyPart objective(scoring.measures[scoring.objective], by_seat(seats));
    std::vector<Wide> squares;
    const Wide games_with_pips = counts.next();
    for (std::size_t i = 0; i < players; ++i) {
      squares.push_back(objective.in(tally, i).squares);
      total(kPipsLeft, i, games_with_pips, counts.next());
      total(kOut, i, old.size(), counts.next());
    }
    add_gaps(products, squares, tally);
  }

  void for_each_group(const std::function<void(const Grouping&, std::size_t)>& visit) const {
    for (const Grouping& grouping : groupings) {
      for (std::size_t group = 0; group < grouping.groups; ++group) visit(grouping, group);
    }
  }

  /// Call this after the group's wins are added, since it reads the number of games from them.
  void add_sums(const Grouping& grouping, std::size_t group, Counts& counts, Tally& tally) const {
    const Wide games = TallyPart(scoring.measures[kWin], grouping).in(tally, 0, group).games;
    for (std::size_t i = 0; i < players; ++i) {
      TallyPart(scoring.measures[scoring.objective], grouping)
          .add(tally, i, group, {games, counts.next(), counts.next()});
    }
  }

  Scoring scoring;
  int seats;
  std::size_t players;
  std::vector<Grouping> groupings;
};

OldTrial trial_of(const OldJob& job, std::size_t players) {
  const sevens::Rules rules = rules_from(job.settings);
  return {sevens_scoring(rules), rules.players, players};
}

void convert_simulate(OldJob& job) {
  SevensRoster roster(job.settings, job.environment);
  OldTrial trial = trial_of(job, roster.contestants().size());
  trial.groupings = roster.groupings();
  trial.convert(job, with_records(job.settings.is_on("log_games")));
}

/// Each generation was a trial of 17 players: its centre and 16 candidates. The last trial had two:
/// the starting point and the result.
void convert_tune(OldJob& job) {
  while (trial_of(job, 17).convert(job, {})) continue;
  trial_of(job, 2).convert(job, {});
}

/// Old layout: the wins in each seat of each seating. Then, unless the objective is wins, each
/// entrant's sum and sum of squares.
void convert_tournament(OldJob& job) {
  const std::size_t entrants = SevensRoster(job.settings, job.environment).contestants().size();
  const OldTrial field = trial_of(job, entrants - 1);
  const std::vector<Measure>& measures = field.scoring.measures;
  const std::vector<Seating> seatings =
      balanced_seatings(static_cast<int>(entrants), field.seats, job.settings.count("seed"));
  const auto fill = [&](const Chunk& old, Tally& tally) {
    Counts counts(old);
    for (std::size_t table = 0; table < seatings.size(); ++table) {
      const Wide games = games_with_remainder(table, seatings.size(), old.begin, old.end);
      for (int seat = 0; seat < field.seats; ++seat) {
        const Sums wins = sums_of_wins(games, counts.next());
        TallyPart(measures[kWin], by_seat(field.seats)).add(tally, table, seat, wins);
        TallyPart(measures[kWin]).add(tally, seatings[table][seat], 0, wins);
      }
    }
    for (std::size_t i = 0; field.has_sums() && i < entrants; ++i) {
      const Wide games = TallyPart(measures[kWin]).in(tally, i).games;
      TallyPart(measures[field.scoring.objective])
          .add(tally, i, 0, {games, counts.next(), counts.next()});
    }
  };
  job.convert(seatings.size() * field.seats + (field.has_sums() ? 2 * entrants : 0), {}, fill);
  for (std::size_t i = 0; i < entrants; ++i)
    field.convert(job, {.name = fmt::format("field {}", i)});
}

/// Old layout: the gradient, the policy's wins and the explorer's wins. Then, unless the objective
/// is wins, the policy's sum and sum of squares.
void convert_train(OldJob& job) {
  constexpr std::size_t kFeatures = sevens::Policy::kFeatures;
  const Scoring scoring = sevens_scoring(rules_from(job.settings));
  const auto fill = [&](const Chunk& old, Tally& tally) {
    Counts counts(old);
    std::ranges::copy(counts.next(kFeatures), tally.counts.begin());
    for (const std::size_t player : {0, 1})
      TallyPart(scoring.measures[kWin])
          .add(tally, player, 0, sums_of_wins(old.size(), counts.next()));
    if (scoring.objective == kWin) return;
    TallyPart(scoring.measures[scoring.objective])
        .add(tally, 0, 0, {old.size(), counts.next(), counts.next()});
  };
  const Work shape{.empty = {std::vector<std::uint64_t>(kFeatures)}};
  while (job.convert(kFeatures + (scoring.objective == kWin ? 2 : 4), shape, fill)) continue;
}

/// Old layout: the sum and the sum of squares of the chances of winning. Then, unless the objective
/// is wins, the same two sums for the objective.
void convert_exact(OldJob& job) {
  const Scoring scoring = exact_scoring(rules_from(job.settings));
  const std::vector<std::size_t> measures = scoring.scored_measures();
  job.convert(2 * measures.size(), with_records(), [&](const Chunk& old, Tally& tally) {
    Counts counts(old);
    for (const std::size_t measure : measures) {
      TallyPart(scoring.measures[measure])
          .add(tally, 0, 0, {old.size(), counts.next(), counts.next() * kExactSteps});
    }
  });
}

/// Old layout: a square matrix over the moves, with each move's total score on the diagonal and the
/// squared differences elsewhere. Then, unless the objective is wins, each move's sum of squares.
void convert_advise(OldJob& job) {
  const sevens::Rules rules = rules_from(job.settings);
  const Scoring scoring = sevens_scoring(rules);
  const bool is_cost = scoring.lower_is_better;
  for (std::size_t moves = 1; moves <= sevens::kMostPlayable + 1; ++moves) {
    const auto fill = [&](const Chunk& old, Tally& tally) {
      const std::vector<std::uint64_t>& counts = old.tally.counts;
      const Wide samples = Wide{old.size()} * sevens::kMostSamples;
      for (std::size_t i = 0; i < moves; ++i) {
        const Wide total = counts[i * moves + i];
        TallyPart(scoring.measures[scoring.objective])
            .add(tally, i, 0,
                 is_cost
                     ? Sums{samples, top_score(rules) * samples - total, counts[moves * moves + i]}
                     : sums_of_wins(samples, total));
        for (std::size_t other = 0; other < i; ++other)
          add_squared_gaps(tally, i, other, counts[i * moves + other]);
      }
    };
    if (job.convert(moves * (moves + (is_cost ? 1 : 0)), {}, fill)) return;
  }
}

/// Format 1 had one tally for all the entries. It held each entry's moves and illegal moves. Then
/// came a triangular matrix of the games that two entries both won, with each entry's wins on the
/// diagonal. Single games can't be recovered from that, so the totals become the contest's head
/// start.
void convert_contest(OldJob& job) {
  const auto [name, entries] = head_start_of(job.settings, job.environment);
  Work old_shape = with_records();
  old_shape.empty.counts.resize(2 * entries + pairs_of(entries + 1));
  std::vector<Chunk> steps;
  job.checkpoint.recall(
      job.old_keys.begin(old_shape), UINT64_MAX, [&, players = entries](const Chunk& old) {
        Tally& tally = steps.emplace_back(Chunk{old.begin, old.end, {}, old.records}).tally;
        Counts counts(old);
        for (std::size_t i = 0; i < players; ++i) {
          for (const char* const part : {kMovesPart, kIllegalMovesPart})
            tally.part(part, i, 1).front() = counts.next();
        }
        std::vector<Wide> wins;
        for (std::size_t i = 0; i < players; ++i) {
          const std::vector<Wide> both = counts.next(i + 1);
          TallyPart({"win"}).add(tally, i, 0,
                                 sums_of_wins(old.size(), wins.emplace_back(both.back())));
          for (std::size_t other = 0; other < i; ++other)
            add_squared_gaps(tally, i, other, wins[i] + wins[other] - 2 * both[other]);
        }
        return true;
      });
  if (!steps.empty())
    job.checkpoint.keep(job.new_keys.of_item(name), {0, 1, {}, encode_head_start(steps)});
}

/// Format 1 had only the first kFirstSums sums, so its chunks are counted again. Format 2 had all
/// the sums, with one extra count, of its deals, after the first kFirstSums. The work's key was
/// made from kFirstSums in both.
void convert_sweep(OldJob& job) {
  constexpr std::size_t kFirstSums =
      dimension::kGrades + dimension::kDeckSize + dimension::kDeckSize * dimension::kDeckSize;
  if (job.settings.is_on("list")) return;
  std::optional<dimension::Sweep> sweep;
  const auto fill = [&](const Chunk& old, Tally& tally) {
    if (old.tally.counts.size() > kFirstSums) {
      tally = old.tally;
      tally.counts.erase(tally.counts.begin() + kFirstSums);
      return;
    }
    if (!sweep) sweep.emplace(read_scope(job.settings));
    count_deals(*sweep, old.begin, old.end, tally);
  };
  job.convert(kFirstSums, {.empty = empty_census(job.settings.count("hardest"))}, fill);
}

}  // namespace

void convert_tallies(const std::string& kind, const std::string& job, const Settings& settings,
                     Environment& environment, Checkpoint& checkpoint) {
  const std::map<std::string, void (*)(OldJob&)> converters = {
      {"sevens.simulate", convert_simulate}, {"sevens.tournament", convert_tournament},
      {"sevens.tune", convert_tune},         {"sevens.train", convert_train},
      {"sevens.exact", convert_exact},       {"sevens.advise", convert_advise},
      {"sevens.contest", convert_contest},   {"dimension.sweep", convert_sweep}};
  OldJob old{settings, environment, checkpoint, WorkKeys(job), WorkKeys(job)};
  if (converters.contains(kind)) converters.at(kind)(old);
}

}  // namespace playout
