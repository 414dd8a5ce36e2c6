#include "experiments/compare/lineups.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "sim/seatings.hpp"

namespace playout {
namespace {

/// Chunks are made larger to fill the engine's batches, but not beyond this many games.
constexpr std::uint64_t kLargestLineupGrain = 1 << 22;

/// Every line-up of some strategies, and the seatings that each goes through.
class Lineups {
 public:
  struct Entry {
    /// Its different strategies, in ascending order.
    std::vector<int> strategies;
    /// Each seat has an index into `strategies`.
    const std::vector<Seating>* seatings = nullptr;
    /// The tally has a player for each of the strategies, from this one on.
    std::size_t first_player = 0;
  };

  Lineups(int strategies, int seats, std::uint64_t seed) : seed_(seed) {
    std::vector<int> lineup(seats, 0);
    for (add(lineup); lineup.front() < strategies - 1; add(lineup)) {
      const auto last_to_raise = std::ranges::find(lineup, strategies - 1) - 1;
      std::fill(last_to_raise, lineup.end(), *last_to_raise + 1);
    }
  }

  const std::vector<Entry>& entries() const { return entries_; }
  std::size_t players() const { return players_; }
  std::size_t most_seatings() const {
    return std::ranges::max(list_of(seatings_, [](const auto& of) { return of.second.size(); }));
  }

 private:
  void add(const std::vector<int>& ascending) {
    std::vector<int> strategies;
    Seating pattern;
    for (const int strategy : ascending) {
      if (!contains(strategies, strategy)) strategies.push_back(strategy);
      pattern.push_back(static_cast<int>(strategies.size()) - 1);
    }
    std::vector<Seating>& seatings = seatings_[pattern];
    if (seatings.empty()) seatings = all_seatings(pattern, seed_);
    entries_.push_back({strategies, &seatings, players_});
    players_ += strategies.size();
  }

  std::uint64_t seed_;
  std::vector<Entry> entries_;
  std::size_t players_ = 0;
  /// Line-ups such as A, A, B and C, C, F have the same pattern 0, 0, 1, and share its seatings.
  std::map<Seating, std::vector<Seating>> seatings_;
};

/// An item is one game of every line-up. Each of those games has its own number, and so its own
/// deal: no player meets a deal twice, and the results of different line-ups are independent.
class LineupWorker {
 public:
  LineupWorker(const Trial& entrants, const Lineups& lineups, const Cancellation& cancellation)
      : entrants_(entrants),
        lineups_(lineups),
        cancellation_(cancellation),
        engine_(entrants.game->make_engine()),
        seats_(entrants.game->seats()),
        outcomes_(seats_.size()) {
    std::iota(seats_.begin(), seats_.end(), 0);
    const Scoring scoring = entrants.game->scoring();
    for (const std::size_t measure : scoring.scored_measures())
      parts_.emplace_back(measure, TallyPart(scoring.measures[measure]));
  }

  void operator()(Chunk& chunk) {
    const std::size_t count = lineups_.entries().size();
    for (std::size_t number = 0; number < count; ++number) {
      cancellation_.throw_if_requested();
      const Lineups::Entry& lineup = lineups_.entries()[number];
      for (const Games items : batches_of(chunk.begin, chunk.end, lineup.seatings->size())) {
        play(lineup, (*lineup.seatings)[items.first % items.stride],
             {items.first * count + number, items.count, items.stride * count}, chunk.tally);
      }
    }
  }

 private:
  void play(const Lineups::Entry& lineup, const Seating& seating, Games games, Tally& tally) {
    const Lineup seated = list_of(
        seating, [&](int index) { return &entrants_.contestants[lineup.strategies[index]]; });
    engine_->play({&seated, 1}, games, seats_, Engine::Detail::kScoredMeasures, outcomes_);
    for (const auto& [measure, part] : parts_) {
      for (const int seat : seats_) {
        part.add(tally, lineup.first_player + seating[seat], 0,
                 sums_of(outcomes_[seat].measures[measure]));
      }
    }
  }

  const Trial& entrants_;
  const Lineups& lineups_;
  const Cancellation& cancellation_;
  std::shared_ptr<Engine> engine_;
  std::vector<int> seats_;
  std::vector<Outcomes> outcomes_;
  /// Each scored measure, and its part of the tally.
  std::vector<std::pair<std::size_t, TallyPart>> parts_;
};

LineupScore score_in(const Lineups::Entry& lineup, int index, const Scores& scores) {
  Seating seating = lineup.seatings->front();
  Score score = scores.of(lineup.first_player + index);
  // A strategy's seats in one game may all score alike, so the intervals count them as one seat.
  score.objective.design_effect = static_cast<double>(std::ranges::count(seating, index));
  seating.erase(std::ranges::find(seating, index));
  std::ranges::sort(seating);
  return {lineup.strategies[index],
          list_of(seating, [&](int other) { return lineup.strategies[other]; }), score};
}

}  // namespace

std::uint64_t count_lineups(int strategies, int seats) {
  std::uint64_t count = 1;
  for (int seat = 0; seat < seats; ++seat) count = count * (strategies + seat) / (seat + 1);
  return count;
}

std::vector<LineupScore> play_lineups(const Trial& entrants, std::uint64_t games,
                                      std::uint64_t seed, Driver& driver, Results& results) {
  const int seats = entrants.game->seats();
  const Lineups lineups(static_cast<int>(entrants.contestants.size()), seats, seed);
  const std::size_t count = lineups.entries().size();
  const Work work{
      .items = games,
      .unit = "games",
      .units_per_item = static_cast<double>(count),
      .grain = std::min(entrants.grain(lineups.most_seatings()), kLargestLineupGrain / count),
      .make_worker = [&] { return LineupWorker(entrants, lineups, driver.cancellation()); },
      .name = "lineups"};
  const Tally tally = driver.run(work).back().tally;

  const Scores scores(entrants.game->scoring(), tally);
  for (const std::string& warning : scores.warnings(lineups.players(), seats))
    results.warning("in the line-ups, " + warning);
  std::vector<LineupScore> all;
  for (const Lineups::Entry& lineup : lineups.entries()) {
    for (int index = 0; index < std::ssize(lineup.strategies); ++index)
      all.push_back(score_in(lineup, index, scores));
  }
  std::ranges::sort(all, {},
                    [](const LineupScore& of) { return std::tie(of.strategy, of.others); });
  return all;
}

}  // namespace playout
