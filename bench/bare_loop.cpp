// The baseline of own_games.py: a game's own struct in a plain loop, with one generator and no
// checks. GAME_FILE and GAME name the game. STRATEGY, if defined, plays in place of random moves.
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <string>

#include GAME_FILE  // NOLINT(bugprone-suspicious-include): a game is a single source file

namespace {

/// Gives every rule and parameter its default. As in playout, the compiler can't see the values.
struct Defaults final : playout::game::detail::Values {
  double number(const char* /*name*/, Type /*type*/, double default_value) override {
    const volatile double value = default_value;
    return value;
  }
  const char* choice(const char* /*name*/, const char* const* words,
                     std::size_t /*count*/) override {
    return words[0];
  }
  int players(int least, int /*most*/) override {
    const volatile int value = least;
    return value;
  }
};

/// Of a game for two.
[[gnu::noinline]] std::int64_t first_seat_wins(std::int64_t games) {
  Defaults defaults;
  playout::game::Setup setup(defaults);
  const GAME fresh(setup);
#ifdef STRATEGY
  const STRATEGY strategy(setup);
#endif
  playout::game::Luck luck(1);
  playout::game::Moves legal;
  std::int64_t wins = 0;
  for (; games > 0; --games) {
    GAME game = fresh;
    for (;;) {
      legal.clear();
      game.moves(legal);
      if (legal.empty()) break;
#ifdef STRATEGY
      game.play(legal.size() == 1 ? legal[0] : strategy.choose(game, legal, luck), luck);
#else
      game.play(legal[legal.size() == 1 ? 0 : luck.below(legal.size())], luck);
#endif
    }
    wins += game.score(0) > game.score(1) ? 1 : 0;
  }
  return wins;
}

}  // namespace

int main(int count, char** words) try {
  if (count != 2) {
    std::fputs("Usage: bare_loop GAMES\n", stderr);
    return 2;
  }
  std::puts(std::to_string(first_seat_wins(std::stoll(words[1]))).c_str());
} catch (const std::exception& error) {
  std::fprintf(stderr, "bare_loop: %s\n", error.what());
  return 1;
}
