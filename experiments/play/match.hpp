// What a game implements so that a person can play it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "experiments/compare/roster.hpp"

namespace playout {

/// Which game is played, and by whom.
struct MatchSetup {
  /// Reads the `match_options`. Throws InputError.
  MatchSetup(const Settings& settings, const Roster& roster);

  bool is_person(int seat) const { return seat == my_seat && !is_watched; }
  /// "You", or "Seat 2 (lanes)".
  std::string player_name(int seat) const;

  std::uint64_t game;
  /// From 0. Only what this seat may know is shown.
  int my_seat;
  /// Whether a strategy plays in that seat too.
  bool is_watched;
  /// By seat. The person's is empty.
  std::vector<StrategyName> strategies;
};

std::vector<Option> match_options(const NameReader& names, std::string default_opponents);

/// Breaks the text between its words, into lines that fit 80 columns.
std::string paragraph(std::string_view text);

/// One numbered game, which can be played from its start any number of times.
class Match {
 public:
  struct Turn {
    int seat = 0;
    /// What that seat can see, as whole lines that are safe to print.
    std::string view;
    /// The names of the legal moves. No two are the same.
    std::vector<std::string> legal;
  };

  /// Its members may throw to stop the game, and `play` then throws the same exception.
  class Follower {
   public:
    virtual ~Follower() = default;

    /// Returns the index of the person's move in `turn.legal`. `hint` works out some advice.
    virtual std::size_t choose(const Turn& turn, const std::function<std::string()>& hint) = 0;
    /// Called for every turn, in order, with the name of the move that was made.
    virtual void record(const Turn& turn, const std::string& move) = 0;
  };

  struct Result {
    /// What `my_seat` can see at the end.
    std::string view;
    std::vector<int> winners;
    /// A sentence, such as the scores, or "".
    std::string remarks;
  };

  virtual ~Match() = default;

  virtual const MatchSetup& setup() const = 0;
  /// False if the other seats' moves are secret, or if the views already show them.
  virtual bool announces_moves() const = 0;
  /// Some lines of help on how to type a move.
  virtual std::string instructions() const = 0;
  /// The index in `turn.legal` of the move that was typed. Throws InputError.
  virtual std::size_t read_move(const Turn& turn, std::string_view typed) const = 0;

  virtual Result play(Follower& follower) = 0;
  /// Whole lines about the person's moves in the game that has just ended.
  virtual std::string review() const { return ""; }
};

/// A game that has a `play` command.
struct MatchKind {
  std::vector<Option> options;
  /// The settings and the environment must outlive the match. Throws InputError.
  std::function<std::unique_ptr<Match>(const Settings&, Environment&, bool uses_colour)> open;
};

}  // namespace playout
