// The object that PLAYOUT_GAME defines, and the symbol by which playout finds it in the compiled
// file.
#pragma once

#include "game_turns.hpp"

extern "C" {
/// The file's last PLAYOUT_GAME. It is null if there is none.
// NOLINTNEXTLINE(misc-definitions-in-headers): a weak symbol may be defined more than once
[[gnu::visibility("default"), gnu::weak]] const playout::game::detail::Module* playout_game =
    nullptr;
}

namespace playout::game::inline v1::detail {

template <class Game, class... Strategies>
struct ModuleOf final : Module {
  static_assert(check_game<Game>());

  explicit ModuleOf(const char* arguments) noexcept {
    names = arguments;
    has_start = HasStart<Game>;
    has_hide = HasHide<Game>;
    has_won = HasWon<Game>;
    playout_game = this;
  }

  State* make_game(Values& rules) const override {
    Setup setup(rules);
    return new StateOf<Game>(setup);
  }

  Strategy* make_strategy([[maybe_unused]] int place, Values& values) const override {
    Parameters parameters(values);
    Strategy* made = nullptr;
    ((made = place-- == 0 ? new StrategyOf<Game, Strategies>(parameters) : made), ...);
    return made;
  }

  void play(const State& fresh, Batch& batch) const override {
    TurnLoop<Game, Strategies...>::play(static_cast<const StateOf<Game>&>(fresh).game, batch);
  }
};

}  // namespace playout::game::inline v1::detail
