// A contest's work is divided into blocks. A block is some games of one entry in one seat. So it
// needs only one of that entry's processes, and its saved result stays valid when other entries are
// added or removed.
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

/// A contest's games are divided into ranges, and each range has one block for each entry and seat.
/// This returns the first game after the range that contains `game`. Checkpoints depend on these
/// bounds.
std::uint64_t end_of_range(std::uint64_t game);

/// A fault of an entry, and the game in which it happened.
struct Incident {
  std::uint64_t game = 0;
  Fault fault;
};

/// Inserts into a list that is sorted by game.
void insert_by_game(const Incident& incident, std::vector<Incident>& incidents);

/// An incident is stored as its game, its kind of fault, its reason and its last output. Each of
/// the two texts follows its length.
void write_incident(const Incident& incident, std::vector<std::uint64_t>& records);
Incident take_incident(std::span<const std::uint64_t>& records);

/// Decides when faults put an entry out of the contest. Illegal moves never do.
struct FaultRule {
  /// How many games an entry may lose by a fault and still stay in.
  std::uint64_t forfeits = 0;

  /// Returns the incident that puts the entry out, or null. `incidents` must be sorted by game.
  const Incident* failure(std::span<const Incident> incidents) const;
};

struct BlockResult {
  /// It has fewer games than the block if the entry is out before the block ends.
  std::vector<GameRecord> games;
  /// The moves that a bot was asked for.
  std::uint64_t moves = 0;
  std::uint64_t illegal_moves = 0;
  /// The first illegal move, and every other fault.
  std::vector<Incident> incidents;
  /// These two are only for the log.
  std::uint64_t timed_moves = 0;
  std::uint64_t nanoseconds = 0;

  /// If `has_details` is false, the only thing stored about a game is whether the entry won it.
  std::vector<std::uint64_t> encode(bool has_details) const;
  static BlockResult take(std::span<const std::uint64_t>& records, bool has_details);
};

}  // namespace playout
