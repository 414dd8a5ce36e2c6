// The turn loop. It is compiled with the user's file, so the game and its strategies are inlined.
#pragma once

#include <cstddef>
#include <cstdint>

#include "game_members.hpp"
#include "game_search.hpp"

namespace playout::game::inline v1::detail {

template <class Game>
struct StateOf final : State {
  explicit StateOf(const Game& position) : game(position) {}
  explicit StateOf(Setup& setup) : game(setup) {}

  State* copy() const override { return new StateOf(game); }
  void start([[maybe_unused]] Luck& luck) override {
    if constexpr (HasStart<Game>) game.start(luck);
  }
  void play(int move, Luck& luck) override { game.play(move, luck); }
  void hide([[maybe_unused]] int seat, [[maybe_unused]] Luck& luck) override {
    if constexpr (HasHide<Game>) game.hide(seat, luck);
  }

  int seat() const override { return game.seat(); }
  void moves(Moves& legal) const override { game.moves(legal); }
  double score(int seat) const override { return static_cast<double>(game.score(seat)); }
  void show([[maybe_unused]] int seat, [[maybe_unused]] Text& text) const override {
    if constexpr (HasShow<Game>) give(game.show(seat), text);
  }
  void name([[maybe_unused]] int move, [[maybe_unused]] Text& text) const override {
    if constexpr (HasName<Game>) give(game.name(move), text);
  }

  static void give(const std::string& words, Text& text) { text.set(words.data(), words.size()); }

  Game game;
};

template <class Game, class Type>
struct StrategyOf final : Strategy {
  static_assert(
      requires(const Type& strategy, const Game& game, const Moves& legal, Luck& luck) {
        { strategy.choose(game, legal, luck) } -> Whole;
      }, "a strategy needs the public member `int choose(const Game&, const Moves&, Luck&) const`");

  explicit StrategyOf(Parameters& parameters) : own(made_from(parameters)) {}

  static Type made_from([[maybe_unused]] Parameters& parameters) {
    if constexpr (std::is_constructible_v<Type, Parameters&> && !std::is_aggregate_v<Type>) {
      return Type(parameters);
    } else {
      return Type();
    }
  }

  int choose(const void* game, const Moves& legal, Luck& luck) const override {
    return own.choose(*static_cast<const Game*>(game), legal, luck);
  }

  Type own;
};

/// Plays a batch. Whatever isn't inlined gets a copy of the game, so that the compiler can keep the
/// real one in registers.
template <class Game, class... Strategies>
class TurnLoop {
 public:
  static void play(const Game& fresh, Batch& batch) {
    Moves legal;
    for (std::size_t i = 0; i < batch.count; ++i) {
      batch.current = i;
      batch.winners[i] = play_one(fresh, batch, i, legal);
    }
  }

 private:
  /// The game's own stream starts from the first word of its key's sequence, and each seat's from
  /// one of the next.
  static Winners play_one(Game game, Batch& batch, std::size_t index, Moves& legal) {
    Luck seeds(batch.keys[index]);
    Luck chance(seeds.bits());
    Luck own[kMostSeats];  // NOLINT(modernize-avoid-c-arrays): <array> is slow to compile
    for (int seat = 0; seat < batch.seats; ++seat) own[seat] = Luck(seeds.bits());
    if constexpr (HasStart<Game>) game.start(chance);

    const bool is_watched = batch.is_watched;
    for (int turns_left = batch.max_turns;; --turns_left) {
      if (is_watched) [[unlikely]]
        batch.before_turn(StateOf<Game>(game));
      if (!has_moves(game, legal)) break;
      if (turns_left == 0) return unfinished(batch, index);
      const int seat = checked_seat(game, batch);
      const int move =
          legal.size() == 1 ? legal[0] : choice(game, legal, turns_left, batch, seat, own[seat]);
      if (is_watched) [[unlikely]]
        batch.after_choice(StateOf<Game>(game), move);
      game.play(move, chance);
    }
    return winners_of(game, batch, [&](int seat, double score) {
      batch.scores[seat * batch.count + index] =
          static_cast<std::int64_t>(score * kScoreUnit + __builtin_copysign(0.5, score));
    });
  }

  static Winners unfinished(Batch& batch, std::size_t index) {
    for (int seat = 0; seat < batch.seats; ++seat) batch.scores[seat * batch.count + index] = 0;
    return kUnfinished;
  }

  static int choice(const Game& game, const Moves& legal, int turns_left, const Batch& batch,
                    int seat, Luck& luck) {
    const Player& player = batch.players[seat];
    if (player.kind == Player::kRandom) return legal[luck.below(legal.size())];
    int move = 0;
    if (player.kind < 0) {
      move = slow_choice(Game(game), turns_left, batch, luck);
    } else if constexpr (HasHide<Game>) {
      Game seen = game;
      seen.hide(seat, luck);
      move = own_choice(seen, legal, player, luck);
    } else {
      move = own_choice(game, legal, player, luck);
    }
    bool is_legal = false;
#pragma GCC unroll 1
    for (const int other : legal) is_legal |= other == move;
    if (!is_legal) [[unlikely]]
      batch.refuse_move(StateOf<Game>(game), move);
    return move;
  }

  static int own_choice([[maybe_unused]] const Game& seen, [[maybe_unused]] const Moves& legal,
                        [[maybe_unused]] const Player& player, [[maybe_unused]] Luck& luck) {
    int move = 0;
    [[maybe_unused]] int place = 0;
    static_cast<void>(((place++ == player.kind &&
                        (move = static_cast<const StrategyOf<Game, Strategies>*>(player.strategy)
                                    ->own.choose(seen, legal, luck),
                         true)) ||
                       ...));
    return move;
  }

  [[gnu::noinline]] static int slow_choice(Game&& game, int turns_left, const Batch& batch,
                                           Luck& luck) {
    const int seat = game.seat();
    Moves legal;
    game.moves(legal);
    if (batch.players[seat].kind == Player::kSearch)
      return search(game, legal, turns_left, batch, luck);
    if constexpr (HasHide<Game>) game.hide(seat, luck);
    return batch.players[seat].strategy->choose(&game, legal, luck);
  }
};

}  // namespace playout::game::inline v1::detail
