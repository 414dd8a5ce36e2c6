// The play of a contest. It is a trial that survives its contestants: an illegal move is counted
// and replaced, and any other fault puts that entry out while the rest go on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "experiments/sevens/bots/bot_player.hpp"
#include "experiments/sevens/bots/fault.hpp"
#include "experiments/sevens/trial/trial.hpp"

namespace playout {

struct Contest {
  Trial trial;
  /// For each contestant, its bot, or null.
  std::vector<ObservedStrategy> bots;
};

/// An entry's first illegal move, or the fault that put it out.
struct Incident {
  std::size_t entry = 0;
  std::uint64_t game = 0;
  Fault fault;
};

/// Gathers the incidents from the work's records.
class Incidents {
 public:
  void add(std::span<const std::uint64_t> records);

  /// In the order of their games.
  std::vector<Incident> of(std::size_t entry) const;
  /// What put the entry out, or null.
  const Incident* failure(std::size_t entry) const;

 private:
  std::vector<Incident> incidents_;
};

/// An item is one deal, played by every entry that is still in. Both arguments must outlive it.
Work contest_work(const Contest& contest, std::uint64_t games, Incidents& incidents);

/// Where that work keeps each of its counts in a Tally.
struct ContestLayout {
  std::size_t entries;

  static std::size_t moves(std::size_t entry) { return 2 * entry; }
  static std::size_t illegal_moves(std::size_t entry) { return 2 * entry + 1; }
  SharedWins shared_wins() const { return {2 * entries, entries, true}; }
};

/// Reads that work's tally. The counts of an entry that is out mean nothing: how far it got past
/// its fault, on other threads, is a matter of timing.
class ContestScore {
 public:
  ContestScore(std::size_t entries, const Milestone& milestone)
      : shared_(ContestLayout{entries}.shared_wins()), milestone_(milestone) {}

  std::uint64_t games() const { return milestone_.items; }
  std::uint64_t wins(std::size_t entry) const { return count(shared_.index(entry, entry)); }
  /// The moves that a bot was asked for, and how many of them were illegal.
  std::uint64_t moves(std::size_t entry) const { return count(ContestLayout::moves(entry)); }
  std::uint64_t illegal_moves(std::size_t entry) const {
    return count(ContestLayout::illegal_moves(entry));
  }
  PairedWins pair(std::size_t first, std::size_t second) const {
    return shared_.pair(milestone_.tally.counts, *this, first, second);
  }

 private:
  std::uint64_t count(std::size_t index) const { return milestone_.tally.counts[index]; }

  SharedWins shared_;
  const Milestone& milestone_;
};

}  // namespace playout
