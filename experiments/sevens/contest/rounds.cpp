#include "experiments/sevens/contest/rounds.hpp"

#include <algorithm>

namespace playout {
namespace {

/// The blocks are ordered by entry, so that each entry's processes are needed only for a short
/// time.
std::vector<GameBlock> blocks_up_to(std::uint64_t look, std::uint64_t players,
                                    const Standings& standings) {
  std::vector<GameBlock> blocks;
  for (std::size_t entry = 0; entry < standings.entries(); ++entry) {
    if (!standings.is_playing(entry)) continue;
    for (std::uint64_t begin = standings.record(entry).games; begin < look;
         begin = end_of_range(begin)) {
      const std::uint64_t end = std::min(end_of_range(begin), look);
      for (std::uint64_t first = begin; first < std::min(end, begin + players); ++first) {
        blocks.push_back({entry, {first, (end - first + players - 1) / players, players}});
      }
    }
  }
  return blocks;
}

}  // namespace

void ContestRounds::play(
    int players, Standings& standings,
    const std::function<void(const std::vector<GameBlock>&)>& play_blocks) const {
  std::uint64_t games = standings.record(0).games;
  // A head start may end between two looks.
  bool is_at_look = games > 0 && next_milestone(games - 1) == games;
  while (games < most_games && !(is_at_look && may_stop(standings, games))) {
    if (retires && games > 0) standings.retire_the_beaten();
    games = next_look(games);
    do {
      const std::vector<GameBlock> blocks = blocks_up_to(games, players, standings);
      play_blocks(blocks);
      for (const GameBlock& block : blocks) standings.reach(block.entry, games);
    } while (standings.recall_the_retired());
    if (standings.ranked().empty()) return;
    is_at_look = true;
  }
}

std::uint64_t ContestRounds::next_look(std::uint64_t games) const {
  if (!stops_when_settled && !retires) return most_games;
  if (games >= kFewestGames) return std::min(next_milestone(games), most_games);
  return std::min(retires ? end_of_range(games) : kFewestGames, most_games);
}

}  // namespace playout
