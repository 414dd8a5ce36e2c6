// A contest's work comes in blocks: some games of one entry, in one seat. So a block needs one of
// the entry's processes, and a checkpoint can keep it whichever other entries there are.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "experiments/driver/work.hpp"
#include "experiments/plugins/fault.hpp"
#include "experiments/sevens/game_record.hpp"

namespace playout {

struct GameBlock {
  std::size_t entry = 0;
  sevens::Games games;

  int seat() const { return static_cast<int>(games.first % games.stride); }
};

/// The first game of the next range. The blocks of a range are its games in each seat. Checkpoints
/// have blocks with these bounds.
std::uint64_t end_of_range(std::uint64_t game);

/// A fault of an entry.
struct Incident {
  std::uint64_t game = 0;
  Fault fault;
};

/// Its game and kind, and then two texts, each after its length.
void write_incident(const Incident& incident, std::vector<std::uint64_t>& records);
Incident take_incident(std::span<const std::uint64_t>& records);

/// When an entry is out. An illegal move only counts against it.
struct FaultRule {
  /// The games that it may lose by a fault, and go on.
  std::uint64_t forfeits = 0;

  /// Takes an entry's incidents in the order of their games. Null if none puts it out.
  const Incident* failure(std::span<const Incident> incidents) const;
};

struct BlockResult {
  /// Fewer than the block's, if the entry is out by then.
  std::vector<GameRecord> games;
  /// The moves that a bot was asked for.
  std::uint64_t moves = 0;
  std::uint64_t illegal_moves = 0;
  /// The first illegal move, and every other fault.
  std::vector<Incident> incidents;
  /// These two are only for the log.
  std::uint64_t timed_moves = 0;
  std::uint64_t nanoseconds = 0;

  /// Unless `in_full`, all that is kept of a game is whether it was won.
  std::vector<std::uint64_t> encode(bool in_full) const;
  static BlockResult take(std::span<const std::uint64_t>& records, bool in_full);
};

}  // namespace playout
