// The game's own turn loop runs, and calls the session for the person's moves. To undo a move, the
// session stops that loop, and plays the game again in silence up to the same question.
#include "experiments/play/session.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"

namespace playout {
namespace {

constexpr std::string_view kCommandsHelp =
    "  hint  suggests a move\n"
    "  undo  takes back your last move\n"
    "  help  shows this text\n"
    "  quit  ends the game\n";

class Session : Match::Follower {
 public:
  Session(Match& match, Terminal& terminal)
      : match_(match), setup_(match.setup()), terminal_(terminal) {}

  void run() {
    say(fmt::format("Game {}, from seat {}. {}", setup_.game, setup_.my_seat + 1,
                    setup_.is_watched ? "" : "Type a move, or hint, undo, help or quit."));
    for (;;) {
      try {
        turn_ = 0;
        finish(match_.play(*this));
        return;
      } catch (const Stop& stop) {
        if (!stop.restarts) return;
      }
    }
  }

 private:
  struct Stop {
    bool restarts;
  };

  struct Step {
    int seat;
    std::string move;
    bool was_typed;
  };

  std::size_t choose(const Match::Turn& turn, const std::function<std::string()>& hint) override {
    if (turn_ < steps_.size() && steps_[turn_].was_typed) {
      const auto move = std::ranges::find(turn.legal, steps_[turn_].move);
      if (move != turn.legal.end()) return move - turn.legal.begin();
    }
    forget_later_steps();
    terminal_.write("\n" + turn.view);
    const std::size_t move = ask(turn, hint);
    steps_.push_back({turn.seat, turn.legal[move], true});
    return move;
  }

  void record(const Match::Turn& turn, const std::string& move) override {
    if (turn_ == steps_.size() || steps_[turn_].seat != turn.seat || steps_[turn_].move != move) {
      forget_later_steps();
      steps_.push_back({turn.seat, move, false});
      announce(turn, move);
    }
    ++turn_;
  }

  /// A bot that has chance of its own need not repeat its moves after an undo.
  void forget_later_steps() {
    if (turn_ == steps_.size()) return;
    steps_.resize(turn_);
    say("An opponent did not repeat an earlier move, so the game goes on from there.");
  }

  void announce(const Match::Turn& turn, const std::string& move) {
    const bool is_mine = turn.seat == setup_.my_seat;
    if (is_mine) terminal_.write("\n" + turn.view);
    if (setup_.is_person(turn.seat)) {
      say("Your only move: " + move);
    } else if (is_mine || match_.announces_moves()) {
      say(setup_.player_name(turn.seat) + ": " + move);
    }
    if (is_mine && setup_.is_watched) terminal_.pause();
  }

  std::size_t ask(const Match::Turn& turn, const std::function<std::string()>& hint) {
    const bool is_forced = turn.legal.size() == 1;
    const std::string prompt =
        is_forced ? fmt::format("Your move (Enter for {})> ", turn.legal.front()) : "Your move> ";
    for (;;) {
      const std::optional<std::string> line = terminal_.ask(prompt);
      if (!line) {
        say("The input ended before the game did.");
        throw Stop{.restarts = false};
      }
      const std::string typed(trim(*line));
      if (typed.empty() && is_forced) return 0;
      // A game may have a move with the name of a command. A slash then gives the command.
      const std::string command = lower_case(typed.substr(typed.starts_with('/') ? 1 : 0));
      const bool is_move = std::ranges::any_of(
          turn.legal, [&](const std::string& move) { return equal_ignoring_case(move, typed); });
      if (typed.empty() || (!is_move && obey(command, hint))) continue;
      try {
        return match_.read_move(turn, typed);
      } catch (const InputError& error) {
        const auto meant = nearest_word(command, {"hint", "undo", "help", "quit"});
        say(error.what() + (meant ? fmt::format(" (or did you mean {}?)", *meant) : ""));
      }
    }
  }

  /// Returns false if there is no such command.
  bool obey(const std::string& command, const std::function<std::string()>& hint) {
    if (command == "quit" || command == "exit") throw Stop{.restarts = false};
    if (command == "hint") {
      say(hint());
    } else if (command == "undo") {
      undo();
    } else if (command == "help" || command == "?") {
      terminal_.write(match_.instructions() + std::string(kCommandsHelp));
    } else {
      return false;
    }
    return true;
  }

  void undo() {
    if (!contains(steps_, true, &Step::was_typed)) {
      say("You have made no move to take back.");
      return;
    }
    while (!steps_.back().was_typed) steps_.pop_back();
    say("Taken back: " + steps_.back().move);
    steps_.pop_back();
    throw Stop{.restarts = true};
  }

  void finish(const Match::Result& result) {
    terminal_.write("\n" + result.view);
    const std::vector<int>& winners = result.winners;
    const auto names = list_of(winners, [&](int seat) { return setup_.player_name(seat); });
    if (winners.size() == 1) {
      say(names.front() + (setup_.is_person(winners.front()) ? " win!" : " wins."));
    } else {
      say(winners.empty() ? "Nobody wins." : "The win is shared: " + join(names, ", ") + ".");
    }
    if (!result.remarks.empty()) say(result.remarks);
    if (!setup_.is_watched) terminal_.write(match_.review());
  }

  void say(const std::string& text) { terminal_.write(paragraph(printable(text))); }

  Match& match_;
  const MatchSetup& setup_;
  Terminal& terminal_;
  /// The turns so far. After an undo, those from `turn_` on are yet to be played again.
  std::vector<Step> steps_;
  std::size_t turn_ = 0;
};

}  // namespace

void play_match(Match& match, Terminal& terminal) { Session(match, terminal).run(); }

}  // namespace playout
