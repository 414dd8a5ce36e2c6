// Many games that wait, at each turn of one seat, for a move from outside: an agent in training.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "sim/sevens/strategy.hpp"

namespace playout::sevens {

/// Table `i` of `n` plays the games `i`, `i + n` and so on. In game `g` the agent has seat
/// `g % players`, and meets the deal and the luck that the engines give that game; only a position
/// strategy gets other `luck`, since it is asked about different turns at once.
class SteppedGames {
 public:
  struct Opponent {
    Strategy strategy;
    /// Whether its players are too costly to have one at each table. One for each seat is then
    /// taken through the earlier turns of a game again, whenever it comes back to it.
    bool shares_players = false;
  };

  struct Table {
    std::uint64_t number = 0;
    int agent = 0;
    Game game{{}, {}};
    std::array<PassEvidence, kMostPlayers> evidence;
    std::array<SeatStream, kMostPlayers> luck;
    std::uint32_t seed = 0;
    std::vector<Move> history;
    /// By step after the agent, for the opponents that have any.
    std::array<std::unique_ptr<Player>, kMostPlayers - 1> players;
    std::array<bool, kMostPlayers - 1> has_begun{};
  };

  /// `opponents` are in playing order after the agent. Each table is played up to its first turn.
  SteppedGames(Rules rules, std::uint64_t seed, std::size_t tables,
               std::vector<Opponent> opponents);

  /// At each, it is the agent's turn or the game is over.
  std::span<const Table> tables() const { return tables_; }

  /// Makes the agent's move at each table, which must be legal, and plays on to its next turn. A
  /// table whose game was over takes no move, and starts its next game.
  void step(std::span<const Move> moves);

 private:
  struct SharedPlayer;

  void start(Table& table, std::uint64_t number);
  void make(Table& table, Move move) const;
  void play_on();
  /// Returns whether the table now waits for a position strategy.
  bool play_opponents(Table& table);
  Move ask_player(Table& table, int step);
  void ask_chooser(std::span<Table* const> waiting, const Chooser& chooser, int seat);
  int step_of(const Table& table) const;

  Rules rules_;
  std::uint64_t seed_;
  std::vector<Opponent> opponents_;
  /// By step, and then by seat.
  std::vector<std::shared_ptr<SharedPlayer>> shared_;
  std::vector<Table> tables_;
};

}  // namespace playout::sevens
