// Sevens as text for a terminal. With colour, hearts and diamonds are red.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "experiments/play/match.hpp"
#include "sim/sevens/view.hpp"

namespace playout {

/// A line for each suit, with a dot in the place of each card that is not on the table.
std::string draw_suits(sevens::CardSet table, sevens::Rules rules, bool uses_colour);

/// Follows a game, and draws what the setup's `my_seat` can see of it.
class SevensScreen {
 public:
  SevensScreen(const MatchSetup& setup, const sevens::Game& game, bool uses_colour)
      : setup_(setup), game_(game), uses_colour_(uses_colour) {}

  const sevens::Game& game() const { return game_; }
  const std::vector<sevens::Move>& history() const { return history_; }

  void play(sevens::Move move);
  /// It must be that seat's turn, or the end of the game.
  std::string draw() const;

 private:
  std::string draw_others() const;

  const MatchSetup& setup_;
  sevens::Game game_;
  bool uses_colour_;
  std::vector<sevens::Move> history_;
  std::array<std::string, sevens::kMostPlayers> last_moves_;
};

}  // namespace playout
