// Plays a contest's blocks. An illegal move is counted and replaced, and one entry's fault never
// stops the other entries.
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
  /// How to make each entry's strategy.
  std::vector<Recipe> recipes;
  FaultRule fault_rule;
};

class EntrySession;

/// A session is one entry in one seat, with its own opponents and processes. The pool keeps the
/// most recently used sessions for later blocks. How many it keeps depends on the number of
/// threads, and not on the number of entries.
class SessionPool {
 public:
  SessionPool(const Contest& contest, int threads);
  ~SessionPool();

  /// Any thread may call this. The block stops early if its own incidents and the `earlier`
  /// incidents put the entry out. A fault of an opponent or of the machine is thrown, and is not
  /// counted against the entry.
  BlockResult play(const GameBlock& block, const std::vector<Incident>& earlier);

 private:
  using Sessions = std::list<EntrySession>;

  /// Returns a list of one session for the block: an idle session if there is one, and otherwise a
  /// new one.
  Sessions borrow(const GameBlock& block);
  /// Makes `used` idle. Returns the sessions beyond the `most` recent, so that the caller can end
  /// them without holding the lock.
  Sessions keep(Sessions used, std::size_t most);

  const Contest& contest_;
  std::size_t most_idle_;
  std::mutex mutex_;
  /// The most recently used session is first.
  Sessions idle_;
};

}  // namespace playout
