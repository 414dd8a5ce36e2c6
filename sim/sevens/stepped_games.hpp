// Many games that wait, at each turn of one seat, for a move from outside: an agent in training.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "sim/sevens/strategy.hpp"

namespace playout::sevens {

/// Table `i` of `n` plays the games `i`, `i + n` and so on of its seed. In game `g` the agent has
/// seat `g % players`, and meets the deal and the luck that the engines give that game; only a
/// position strategy gets other `luck`, since it is asked about different turns at once.
class SteppedGames {
 public:
  struct Opponent {
    Strategy strategy;
    /// Whether its players are too costly to have one at each table. One for each seat is then
    /// taken through the earlier turns of a game again, whenever it comes back to it.
    bool shares_players = false;
  };

  /// All that it takes to bring a table to where it is.
  struct Progress {
    std::uint64_t seed = 0;
    std::uint64_t number = 0;
    std::vector<Move> history;
    bool has_stepped = false;
  };

  struct Table : Progress {
    /// A game that ends before the agent's first turn still takes one step, which is a pass.
    bool is_over() const { return has_stepped && game.is_over(); }

    int agent = 0;
    Game game{{}, {}};
    std::array<PassEvidence, kMostPlayers> evidence;
    std::array<SeatStream, kMostPlayers> luck;
    std::uint32_t position_seed = 0;
    /// By step after the agent, for the opponents that have any.
    std::array<std::unique_ptr<Player>, kMostPlayers - 1> players;
    std::array<bool, kMostPlayers - 1> has_begun{};
  };

  /// `opponents` are in playing order after the agent. Each table is taken through its history,
  /// about which the opponents are asked again, and is then played up to the agent's turn. Throws
  /// std::invalid_argument if a history is not one of its game.
  SteppedGames(Rules rules, std::span<const Progress> tables, std::vector<Opponent> opponents);

  /// At each, it is the agent's turn or the game is over.
  std::span<const Table> tables() const { return tables_; }

  /// Makes the agent's move at each table, which must be legal, and plays on to its next turn. A
  /// table whose game was over takes no move, and starts its next game.
  void step(std::span<const Move> moves);

 private:
  struct SharedPlayer;

  void start(Table& table, std::uint64_t number);
  void make(Table& table, Move move) const;
  void make_again(Table& table, Move move);
  void play_on();
  /// Returns whether the table now waits for a position strategy.
  bool play_opponents(Table& table);
  Move ask_player(Table& table, int step);
  void ask_chooser(std::span<Table* const> waiting, const Chooser& chooser, int seat);
  int step_of(const Table& table) const;

  Rules rules_;
  std::vector<Opponent> opponents_;
  /// By step, and then by seat.
  std::vector<std::shared_ptr<SharedPlayer>> shared_;
  std::vector<Table> tables_;
};

}  // namespace playout::sevens
