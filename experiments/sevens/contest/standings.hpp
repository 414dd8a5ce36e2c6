// The results of a contest's entries so far, and the standings that follow from them.
#pragma once

#include <optional>
#include <vector>

#include "experiments/compare/scores.hpp"
#include "experiments/sevens/contest/block.hpp"
#include "experiments/stats/first_place.hpp"
#include "experiments/stats/series.hpp"

namespace playout {

struct EntryRecord {
  /// The number of games that the entry has played, unless it is out.
  std::uint64_t games = 0;
  Series wins;
  Series objectives;
  /// The record of each game, if games are being logged.
  std::vector<GameRecord> logged;
  /// These four are meaningless once the entry is out, because they then depend on the timing of
  /// the threads.
  std::uint64_t moves = 0;
  std::uint64_t illegal_moves = 0;
  std::uint64_t timed_moves = 0;
  std::uint64_t nanoseconds = 0;
  /// Sorted by game.
  std::vector<Incident> incidents;
  /// If the entry is retired, the leader that it was shown to be behind.
  std::optional<std::size_t> retired_behind;

  double seconds_a_move() const;
};

class Standings {
 public:
  Standings(FirstPlaceRule rule, FaultRule fault_rule, bool logs_games, sevens::Rules rules = {});

  /// Adds the next step of a head start, as contest.hpp describes it. Blocks may then follow.
  void add(const Chunk& step);
  void add(const GameBlock& block, const BlockResult& result);
  /// Records that all the entry's blocks before game number `games` have been added.
  void reach(std::size_t entry, std::uint64_t games) { records_[entry].games = games; }

  /// Retires the entries that are shown to be behind the leader.
  void retire_the_beaten();
  /// Brings back each entry that retired behind a leader who is now out, because it may be the best
  /// entry left. Returns whether any came back.
  bool recall_the_retired();

  const FirstPlaceRule& rule() const { return rule_; }
  std::size_t entries() const { return records_.size(); }
  const EntryRecord& record(std::size_t entry) const { return records_[entry]; }
  /// The incident that put the entry out, or null.
  const Incident* failure(std::size_t entry) const {
    return fault_rule_.failure(records_[entry].incidents);
  }
  bool is_playing(std::size_t entry) const {
    return failure(entry) == nullptr && !records_[entry].retired_behind;
  }

  Score score(std::size_t entry) const;
  /// The first entry's objective minus the second entry's, over the games that both have played.
  PairedSample pair(std::size_t first, std::size_t second) const;

  /// The entries that are not out, best first. Retired entries come last.
  std::vector<std::size_t> ranked() const;
  /// Returns nothing if the rival retired behind another entry, and `leader` is not shown to beat
  /// either of them.
  std::optional<Standing> standing(std::size_t leader, std::size_t rival) const;
  bool is_settled() const;

 private:
  /// Adds the sums of an entry's first `games` games to a tally, at the index `player`.
  void add_sums(std::size_t entry, std::uint64_t games, std::size_t player, Tally& tally) const;

  FirstPlaceRule rule_;
  FaultRule fault_rule_;
  bool logs_games_;
  sevens::Rules rules_;
  std::vector<EntryRecord> records_;
  Scoring scoring_;
  Tally head_start_;
};

}  // namespace playout
