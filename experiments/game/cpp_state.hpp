// Calls into one position of a compiled C++ game.
#pragma once

#include <cmath>
#include <memory>
#include <string>
#include <vector>

#include <fmt/core.h>

#include "base/lists.hpp"
#include "experiments/game/cpp_module.hpp"
#include "experiments/game/crash_notice.hpp"

namespace playout {

namespace compiled_game = game::detail;

/// Returns the result of `call`. Any exception from the user's code is turned into an `Error`.
template <class Error>
auto guarded(const std::string& files, const auto& call) {
  try {
    const CrashNotice notice(files);
    return call();
  } catch (const InputError&) {
    throw;
  } catch (const GameFault&) {
    throw;
  } catch (...) {
    throw Error(files + " " + what_was_thrown());
  }
}

inline std::string text_from(void (compiled_game::State::*member)(int, compiled_game::Text&) const,
                             const compiled_game::State& state, int argument) {
  struct Taken final : compiled_game::Text {
    void set(const char* bytes, std::size_t size) override { text.assign(bytes, size); }
    std::string text;
  } taken;
  (state.*member)(argument, taken);
  return taken.text;
}

inline std::vector<int> moves_in(const compiled_game::State& state) {
  game::Moves legal;
  state.moves(legal);
  return {legal.begin(), legal.end()};
}

inline std::string move_name(const compiled_game::State& state, int move) {
  const std::string name = text_from(&compiled_game::State::name, state, move);
  return name.empty() ? std::to_string(move) : name;
}

inline std::vector<std::string> move_names(const compiled_game::State& state) {
  return list_of(moves_in(state), [&](int move) { return move_name(state, move); });
}

class CppState final : public GameState {
 public:
  CppState(std::unique_ptr<compiled_game::State> state, const UserCode& code, int seats)
      : state_(std::move(state)), code_(code), seats_(seats) {}

  Snapshot look() const override {
    return guarded<GameFault>(code_.shown(), [&] {
      Snapshot look{.moves =
                        list_of(moves_in(*state_), [](int move) { return std::to_string(move); })};
      if (!look.moves.empty()) look.seat = state_->seat();
      if (look.seat < 0 || look.seat >= seats_)
        throw GameFault::bad_seat(code_, std::to_string(look.seat), seats_);
      for (int seat = 0; seat < seats_; ++seat) {
        look.views.push_back(text_from(&compiled_game::State::show, *state_, seat));
        if (!look.moves.empty()) continue;
        look.winners |= state_->won(seat) ? 1U << seat : 0;
        if (!(std::abs(look.scores.emplace_back(state_->score(seat))) <=
              compiled_game::kLargestScore))
          throw GameFault::bad_score(code_, seat, fmt::format("{}", look.scores.back()));
      }
      return look;
    });
  }

  std::unique_ptr<GameState> copy() const override {
    return guarded<GameFault>(code_.shown(), [&] {
      return std::make_unique<CppState>(std::unique_ptr<compiled_game::State>(state_->copy()),
                                        code_, seats_);
    });
  }
  void play(std::size_t move, std::uint64_t seed) override {
    game::Luck luck(seed);
    guarded<GameFault>(code_.shown(), [&] {
      // A faulty game may list other moves now than it did in `look`, so the index may be too
      // large.
      const std::vector<int> moves = moves_in(*state_);
      if (!moves.empty()) state_->play(moves[move % moves.size()], luck);
    });
  }
  void hide(int seat, std::uint64_t seed) override {
    game::Luck luck(seed);
    guarded<GameFault>(code_.shown(), [&] { state_->hide(seat, luck); });
  }

 private:
  std::unique_ptr<compiled_game::State> state_;
  const UserCode& code_;
  int seats_;
};

}  // namespace playout
