// Playing a contest's blocks. An illegal move is counted and replaced, and no fault of an entry's
// stops the others.
#pragma once

#include <list>
#include <memory>
#include <mutex>
#include <vector>

#include "experiments/sevens/contest/block.hpp"
#include "experiments/sevens/game.hpp"

namespace playout {

struct Contest {
  /// Its contestants are the entries.
  Trial trial;
  /// By entry.
  std::vector<Recipe> recipes;
  FaultRule fault_rule;
};

class EntrySession;

/// Keeps the latest sessions, each an entry in one seat with opponents of its own, for the blocks
/// to come. How many follows the threads, and not the entries.
class SessionPool {
 public:
  SessionPool(const Contest& contest, int threads);
  ~SessionPool();

  /// Any thread may call it. A block stops where the entry is out, by its own incidents and the
  /// `earlier` ones. A fault of an opponent or of the machine is not the entry's, and is thrown.
  BlockResult play(const GameBlock& block, const std::vector<Incident>& earlier);

 private:
  using Sessions = std::list<EntrySession>;

  /// A list of one.
  Sessions borrow(const GameBlock& block);
  /// Returns those that are one too many, to be ended once the lock is released.
  Sessions keep(Sessions used, std::size_t most);

  const Contest& contest_;
  std::size_t most_idle_;
  std::mutex mutex_;
  /// The latest first.
  Sessions idle_;
};

}  // namespace playout
