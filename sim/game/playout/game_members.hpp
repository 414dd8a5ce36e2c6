// Checks which members a game has. It also has the functions that the turn loop and the search
// share.
#pragma once

#include <concepts>
#include <type_traits>

#include "game_boundary.hpp"

namespace playout::game::inline v1::detail {

struct OptionalMembers {
  int start, hide, won, show, name, measures;
};

/// Detects a member of any type or signature: its name is ambiguous in this class if and only if
/// the game declares that name too.
template <class Game>
struct Probe : Game, OptionalMembers {};

template <class Game>
concept HasStart = !requires { &Probe<Game>::start; };
template <class Game>
concept HasHide = !requires { &Probe<Game>::hide; };
template <class Game>
concept HasWon = !requires { &Probe<Game>::won; };
template <class Game>
concept HasShow = !requires { &Probe<Game>::show; };
template <class Game>
concept HasName = !requires { &Probe<Game>::name; };
template <class Game>
concept HasMeasures = !requires { &Probe<Game>::measures; };

template <class Type>
concept Number = std::is_arithmetic_v<std::remove_cvref_t<Type>>;
template <class Type>
concept Whole = std::convertible_to<Type, int> && !std::floating_point<std::remove_cvref_t<Type>>;

// True if the expression is valid and its type satisfies the concept. It is used inside
// static_assert, so that the compiler's first message is our explanation.
#define PLAYOUT_GIVES(expression, ...)                                               \
  requires(Game & game, const Game& seen, Moves& legal, Luck& luck, Measures& all) { \
    {                                                                                \
      expression                                                                     \
    } -> __VA_ARGS__;                                                                \
  }

/// Stops the compiler with a plain message for each member that is missing or wrong.
template <class Game>
constexpr bool check_game() {
  static_assert(!std::is_final_v<Game>, "a game can't be final");
  static_assert(std::is_copy_constructible_v<Game>, "a game must be copyable");
  static_assert(std::is_constructible_v<Game, Setup&>,
                "a game needs a public constructor that takes Setup&");
  static_assert(PLAYOUT_GIVES(seen.seat(), Whole),
                "a game needs the public member `int seat() const`");
  static_assert(PLAYOUT_GIVES(seen.moves(legal), std::same_as<void>),
                "a game needs the public member `void moves(Moves&) const`");
  static_assert(PLAYOUT_GIVES(game.play(0, luck), std::same_as<void>),
                "a game needs the public member `void play(int move, Luck&)`");
  static_assert(PLAYOUT_GIVES(seen.score(0), Number),
                "a game needs the public member `double score(int seat) const`");
  static_assert(!HasStart<Game> || PLAYOUT_GIVES(game.start(luck), std::same_as<void>),
                "a game's `start` must be the public member `void start(Luck&)`");
  static_assert(!HasHide<Game> || PLAYOUT_GIVES(game.hide(0, luck), std::same_as<void>),
                "a game's `hide` must be the public member `void hide(int seat, Luck&)`");
  static_assert(!HasWon<Game> || PLAYOUT_GIVES(seen.won(0), Whole),
                "a game's `won` must be the public member `bool won(int seat) const`");
  static_assert(!HasShow<Game> || PLAYOUT_GIVES(seen.show(0), std::convertible_to<std::string>),
                "a game's `show` must be the public member `std::string show(int seat) const`");
  static_assert(!HasName<Game> || PLAYOUT_GIVES(seen.name(0), std::convertible_to<std::string>),
                "a game's `name` must be the public member `std::string name(int move) const`");
  static_assert(!HasMeasures<Game> || PLAYOUT_GIVES(seen.measures(all), std::same_as<void>),
                "a game's `measures` must be the public member `void measures(Measures&) const`");
  return true;
}

#undef PLAYOUT_GIVES

/// Lists the legal moves, and returns whether there are any.
template <class Game>
bool has_moves(const Game& game, Moves& legal) {
  legal.clear();
  game.moves(legal);
  return !legal.empty();
}

template <class Game>
int checked_seat(const Game& game, const Batch& batch) {
  const int seat = game.seat();
  if (static_cast<unsigned>(seat) >= static_cast<unsigned>(batch.seats)) [[unlikely]] {
    batch.refuse_seat(seat);
    __builtin_unreachable();
  }
  return seat;
}

inline int random_move(const Moves& legal, Luck& luck) {
  return legal[legal.size() == 1 ? 0 : luck.below(legal.size())];
}

/// The winners of a game that is over. It also calls `take(seat, score)` for each seat.
template <class Game, class Take>
Winners winners_of(const Game& game, const Batch& batch, const Take& take) {
  unsigned winners = 0;
  double best = -kLargestScore;
  for (int seat = 0; seat < batch.seats; ++seat) {
    const auto score = static_cast<double>(game.score(seat));
    if (!(__builtin_fabs(score) <= kLargestScore)) [[unlikely]] {
      batch.refuse_score(seat, score);
      __builtin_unreachable();
    }
    take(seat, score);
    if constexpr (HasWon<Game>) {
      winners |= game.won(seat) ? 1U << seat : 0;
    } else {
      // This avoids branches, because the processor can't predict who wins.
      winners &= static_cast<unsigned>(score > best) - 1;
      winners |= static_cast<unsigned>(score >= best) << seat;
      best = score > best ? score : best;
    }
  }
  return static_cast<Winners>(winners);
}

/// A win is divided into this many shares, so that up to eight seats can split it exactly.
inline constexpr int kShares = 840;

/// The seat's shares of a win. `has_won` is whether the game defines `won`. If it doesn't, the
/// seats with the best score split one win.
constexpr int shares_of(int seat, Winners winners, int seats, bool has_won) {
  if (winners == kUnfinished) return has_won ? 0 : kShares / seats;
  if ((winners >> seat & 1) == 0) return 0;
  return has_won ? kShares : kShares / __builtin_popcount(winners);
}

}  // namespace playout::game::inline v1::detail
