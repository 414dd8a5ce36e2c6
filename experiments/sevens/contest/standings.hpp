// What a contest's entries have done so far, and what that shows.
#pragma once

#include <optional>
#include <vector>

#include "experiments/sevens/contest/block.hpp"
#include "experiments/stats/first_place.hpp"
#include "experiments/stats/series.hpp"

namespace playout {

struct EntryRecord {
  /// It has played all the games before this one, unless it is out.
  std::uint64_t games = 0;
  Series wins;
  /// If means are compared.
  Series costs;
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
  Standings(FirstPlaceRule rule, FaultRule fault_rule, bool logs_games, sevens::Rules rules = {})
      : rule_(rule),
        fault_rule_(fault_rule),
        logs_games_(logs_games),
        rules_(rules),
        records_(rule.entries) {}

  /// The work of the first release, which tallied all the entries together. Whatever a checkpoint
  /// has of it is added, up to a milestone for which `is_enough` holds, and blocks go on from
  /// there.
  Work joint_work(std::uint64_t games, std::function<bool()> is_enough);
  void take_joint_tally(const Milestone& milestone);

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

  std::uint64_t wins(std::size_t entry) const {
    return both_won(entry, entry, records_[entry].games);
  }
  Sample sample(std::size_t entry) const { return sample(entry, records_[entry].games); }
  /// Over the games that both have played.
  PairedSample pair(std::size_t first, std::size_t second) const;

  /// Those that are not out, the best first and the retired last.
  std::vector<std::size_t> ranked() const;
  /// Empty for a retired entry whose leader is not shown to be behind this one.
  std::optional<Standing> standing(std::size_t leader, std::size_t rival) const;
  bool is_settled() const;

 private:
  SharedWins joint_wins() const { return {2 * entries(), entries(), true}; }
  Sample sample(std::size_t entry, std::uint64_t games) const;
  std::uint64_t both_won(std::size_t first, std::size_t second, std::uint64_t games) const;

  FirstPlaceRule rule_;
  FaultRule fault_rule_;
  bool logs_games_;
  sevens::Rules rules_;
  std::vector<EntryRecord> records_;
  /// Each entry's moves and illegal moves, and then the `joint_wins`.
  std::vector<std::uint64_t> joint_counts_ = std::vector<std::uint64_t>(joint_wins().end());
};

}  // namespace playout
