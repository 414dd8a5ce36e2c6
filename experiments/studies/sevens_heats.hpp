// The play of a contest. It is a trial that survives its contestants: an illegal move is counted
// and replaced, and any other fault puts that entry out while the rest go on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "experiments/bots/bot.hpp"
#include "experiments/bots/fault.hpp"
#include "experiments/studies/sevens_trial.hpp"

namespace playout {

struct Heats {
  Trial trial;
  /// For each contestant, its bot, or null.
  std::vector<std::shared_ptr<Bot>> bots;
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
Work heats_work(const Heats& heats, std::uint64_t games, Incidents& incidents);

/// Reads that work's tally. The counts of an entry that is out mean nothing: how far it got past
/// its fault, on other threads, is a matter of timing.
class HeatsScore {
 public:
  HeatsScore(std::size_t entries, const Milestone& milestone)
      : entries_(entries), milestone_(milestone) {}

  std::uint64_t games() const { return milestone_.items; }
  std::uint64_t wins(std::size_t entry) const { return shared_wins(entry, entry); }
  /// The moves that a bot was asked for, and how many of them were illegal.
  std::uint64_t moves(std::size_t entry) const;
  std::uint64_t illegal_moves(std::size_t entry) const;
  PairedWins pair(std::size_t first, std::size_t second) const;

 private:
  std::uint64_t shared_wins(std::size_t first, std::size_t second) const;

  std::size_t entries_;
  const Milestone& milestone_;
};

}  // namespace playout
