// The turn loop. It is compiled with the user's file, so the game and its strategies are inlined.
#pragma once

#include <cstddef>
#include <cstdint>

#include "game_members.hpp"
#include "game_search.hpp"

namespace playout::game::inline v1::detail {

template <class Game>
struct StateOf final : State {
  // NOLINTNEXTLINE(modernize-pass-by-value): a plain struct would then be copied twice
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
  bool won([[maybe_unused]] int seat) const override {
    if constexpr (HasWon<Game>) return game.won(seat);
    return false;
  }
  void show([[maybe_unused]] int seat, [[maybe_unused]] Text& text) const override {
    if constexpr (HasShow<Game>) give(game.show(seat), text);
  }
  void name([[maybe_unused]] int move, [[maybe_unused]] Text& text) const override {
    if constexpr (HasName<Game>) give(game.name(move), text);
  }
  int best_move(const Moves& legal, int turns_left, const Batch& batch, Luck& luck) const override {
    return search(game, legal, turns_left, batch, luck);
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

/// Plays a batch. A batch is "usual" if it is not watched or measured, and has only random players
/// and strategies from the game's own file. A usual batch gets a loop with no function calls, so
/// that the game can stay in registers.
template <class Game, class... Strategies>
class TurnLoop {
 public:
  static void play(const Game& fresh, Batch& batch) {
    bool is_usual = !batch.is_watched && batch.measures == nullptr;
    for (int seat = 0; seat < batch.seats; ++seat)
      is_usual = is_usual && batch.players[seat].kind >= Player::kRandom;
    is_usual ? play_all<true>(fresh, batch) : play_all<false>(fresh, batch);
  }

 private:
  template <bool kIsUsual>
  [[gnu::noinline]] static void play_all(const Game& fresh, Batch& batch) {
    Moves legal;
    for (std::size_t i = 0; i < batch.count; ++i) {
      batch.current = i;
      Game game = fresh;
      const auto take = [&](int seat, double score) {
        batch.scores[seat * batch.count + i] =
            static_cast<std::int64_t>(score * kScoreUnit + __builtin_copysign(0.5, score));
      };
      if (play_to_end<kIsUsual>(game, batch, batch.keys[i], legal)) {
        batch.winners[i] = winners_of(game, batch, take);
        if constexpr (!kIsUsual && HasMeasures<Game>) {
          if (batch.measures != nullptr) game.measures(*batch.measures);
        }
      } else {
        batch.winners[i] = kUnfinished;
      }
    }
  }

  /// Returns false if the game is stopped at `max_turns`. `key` seeds a stream of seeds: the first
  /// is for the game's own random stream, and the next are for the seats.
  template <bool kIsUsual>
  [[gnu::always_inline]] static bool play_to_end(Game& game, Batch& batch, std::uint64_t key,
                                                 Moves& legal) {
    Luck seeds(key);
    Luck chance(seeds.bits());
    Luck own[kMostSeats];  // NOLINT(modernize-avoid-c-arrays): <array> is slow to compile
    for (int seat = 0; seat < batch.seats; ++seat) own[seat] = Luck(seeds.bits());
    if constexpr (HasStart<Game>) game.start(chance);

    const bool is_watched = !kIsUsual && batch.is_watched;
    for (int turns_left = batch.max_turns;; --turns_left) {
      if (is_watched) batch.before_turn(StateOf<Game>(game));
      if (!has_moves(game, legal)) return true;
      if (turns_left == 0) return false;
      const int seat = checked_seat(game, batch);
      if (!kIsUsual && batch.measures != nullptr) batch.count_turn(legal.size());
      int move = legal[0];
      if (legal.size() > 1) {
        const Player& player = batch.players[seat];
        if (player.kind == Player::kRandom) {
          move = legal[own[seat].below(legal.size())];
        } else if (!kIsUsual && player.kind == Player::kSearch) {
          move = search(game, legal, turns_left, batch, own[seat]);
        } else if (!kIsUsual && player.kind == Player::kPerson) {
          move = batch.ask_person(StateOf<Game>(game), legal, turns_left, own[seat]);
        } else {
          move = choice<kIsUsual>(game, legal, player, own[seat]);
          check_legal(game, move, legal, batch);
        }
      }
      if (is_watched) batch.after_choice(StateOf<Game>(game), move);
      game.play(move, chance);
    }
  }

  /// Asks a user's strategy for its move. If the game has `hide`, the strategy sees a copy on which
  /// `hide` has been called.
  template <bool kIsUsual>
  [[gnu::always_inline]] static int choice(const Game& game, const Moves& legal,
                                           const Player& player, Luck& luck) {
    std::conditional_t<HasHide<Game>, Game, const Game&> seen = game;
    if constexpr (HasHide<Game>) seen.hide(game.seat(), luck);
    if constexpr (kIsUsual && sizeof...(Strategies) > 0) {
      return own_choice<0, Strategies...>(seen, legal, player, luck);
    } else if constexpr (kIsUsual) {
      __builtin_unreachable();
    } else {
      return player.strategy->choose(&seen, legal, luck);
    }
  }

  template <int kPlace, class First, class... Rest>
  static int own_choice(const Game& seen, const Moves& legal, const Player& player, Luck& luck) {
    if constexpr (sizeof...(Rest) > 0) {
      if (player.kind != kPlace) return own_choice<kPlace + 1, Rest...>(seen, legal, player, luck);
    }
    return static_cast<const StrategyOf<Game, First>*>(player.strategy)
        ->own.choose(seen, legal, luck);
  }

  [[gnu::always_inline]] static void check_legal(const Game& game, int move, const Moves& legal,
                                                 const Batch& batch) {
    // There are always at least two moves here, and with only two the loop is skipped.
    bool is_legal = legal[0] == move;
    is_legal |= legal[1] == move;
    for (int i = 2; i < legal.size(); ++i) is_legal |= legal[i] == move;
    if (is_legal) [[likely]]
      return;
    batch.refuse_move(StateOf<Game>(game), move);
    __builtin_unreachable();
  }
};

}  // namespace playout::game::inline v1::detail
