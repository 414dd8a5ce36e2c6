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
    /// Whether a player for each table would cost too much. The tables then share one player for
    /// each seat, which replays a game's earlier turns whenever it returns to that game.
    bool shares_players = false;
  };

  /// What is needed to restore a table.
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
    /// For the opponents that have a memory, in playing order after the agent.
    std::array<std::unique_ptr<Player>, kMostPlayers - 1> players;
    std::array<bool, kMostPlayers - 1> has_begun{};
  };

  /// `opponents` are in playing order after the agent. Each table replays its history, asking the
  /// opponents again, and then plays on to the agent's turn. Throws
  /// std::invalid_argument if a history has an illegal move.
  SteppedGames(Rules rules, std::span<const Progress> tables, std::vector<Opponent> opponents);

  /// At each table, it is the agent's turn or the game is over.
  std::span<const Table> tables() const { return tables_; }

  /// Makes the agent's move at each table, which must be legal, and plays on to its next turn. A
  /// table whose game was over takes no move, and starts its next game.
  void step(std::span<const Move> moves);

 private:
  struct SharedPlayer;

  void start(Table& table, std::uint64_t number);
  void apply(Table& table, Move move) const;
  void replay(Table& table, Move move);
  void play_on();
  /// Returns whether the table now waits for a position strategy.
  bool play_opponents(Table& table);
  Move ask_player(Table& table, int opponent);
  void ask_chooser(std::span<Table* const> waiting, const Chooser& chooser, int seat);
  /// 0 for the opponent after the agent.
  int opponent_to_move(const Table& table) const;

  Rules rules_;
  std::vector<Opponent> opponents_;
  /// By opponent, and then by seat.
  std::vector<std::shared_ptr<SharedPlayer>> shared_;
  std::vector<Table> tables_;
};

}  // namespace playout::sevens
