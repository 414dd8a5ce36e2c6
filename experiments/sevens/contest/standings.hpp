// What a contest's entries have done so far, and what that shows.
#pragma once

#include <optional>
#include <vector>

#include "experiments/compare/scores.hpp"
#include "experiments/sevens/contest/block.hpp"
#include "experiments/stats/first_place.hpp"
#include "experiments/stats/series.hpp"

namespace playout {

struct EntryRecord {
  /// It has played all the games before this one, unless it is out.
  std::uint64_t games = 0;
  Series wins;
  Series objectives;
  /// By game, if they are to be logged.
  std::vector<GameRecord> logged;
  /// Once the entry is out, these mean nothing: how far it got is a matter of timing.
  std::uint64_t moves = 0;
  std::uint64_t illegal_moves = 0;
  std::uint64_t timed_moves = 0;
  std::uint64_t nanoseconds = 0;
  /// By game.
  std::vector<Incident> incidents;
  /// The leader that it was shown to be behind, while it is retired.
  std::optional<std::size_t> retired_behind;

  void add(const Incident& incident);
  double seconds_a_move() const;
};

class Standings {
 public:
  Standings(FirstPlaceRule rule, FaultRule fault_rule, bool logs_games, sevens::Rules rules = {});

  /// Adds the next step of a head start, as contest.hpp describes it. Blocks may then follow.
  void add(const Chunk& step);
  void add(const GameBlock& block, const BlockResult& result);
  /// All the entry's blocks before this game have been added.
  void reach(std::size_t entry, std::uint64_t games) { records_[entry].games = games; }

  /// Retires those that are shown to be behind the leader.
  void retire_the_beaten();
  /// Takes back those whose leader is out, since they may be the best that are left. Returns
  /// whether there were any.
  bool recall_the_retired();

  const FirstPlaceRule& rule() const { return rule_; }
  std::size_t entries() const { return records_.size(); }
  const EntryRecord& record(std::size_t entry) const { return records_[entry]; }
  /// What put the entry out, or null.
  const Incident* failure(std::size_t entry) const {
    return fault_rule_.failure(records_[entry].incidents);
  }
  bool is_playing(std::size_t entry) const {
    return failure(entry) == nullptr && !records_[entry].retired_behind;
  }

  Score score(std::size_t entry) const;
  /// Over the games that both have played. It is the first's objective less the second's.
  PairedSample pair(std::size_t first, std::size_t second) const;

  /// Those that are not out, the best first and the retired last.
  std::vector<std::size_t> ranked() const;
  /// Empty for a retired entry whose leader is not shown to be behind this one.
  std::optional<Standing> standing(std::size_t leader, std::size_t rival) const;
  bool is_settled() const;

 private:
  /// Adds an entry's first `games` to a tally, as this player.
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
