// Sevens, as a strategy sees it.
//
// The headers in this folder are playout's whole public interface. Later releases may add members
// at the end of a struct, so set members by name: `Rules{.players = 3}`.
#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <variant>

#include "playout/suit.hpp"

namespace playout::inline v1 {

/// A player's aim: to win, to be left with the fewest cards, or to be left with the fewest pips
/// (the sum of the cards' values).
enum class Objective : std::uint8_t { kWins, kCardsLeft, kPipsLeft };

/// Cards sort by suit, then by value.
struct Card {
  Suit suit = Suit::kClubs;
  /// From 1 (ace) to 13 (king). A high ace is 14.
  int value = 1;

  friend auto operator<=>(const Card&, const Card&) = default;
};

/// A card, or none for a pass.
using Move = std::optional<Card>;

// Every field has an initializer, so that g++ -Wextra lets users leave any of them out.
// NOLINTBEGIN(readability-redundant-member-init)

/// The defaults are the contest rules.
struct Rules {
  /// From 2 to 8.
  int players = 4;
  /// The suit of the seven that must be played first. If it is empty, any seven may open, and the
  /// holder of the 2 of clubs has the first turn.
  std::optional<Suit> opening{};
  /// Times in a game that each player may pass although able to play, up to 20.
  int passes = 0;
  bool ace_high = false;
  /// All four sevens start on the table. It can't be combined with `opening`.
  bool laid = false;
  /// After this many passes, up to 20, the next forced pass puts a player out. It can't be combined
  /// with `passes`.
  std::optional<int> pass_limit{};
  Objective objective = Objective::kWins;
};

/// All that the player to move may know. The spans are valid until the strategy returns.
struct View {
  Rules rules{};
  /// From 0, in playing order.
  int seat = 0;
  /// These three are sorted, and `playable` is never empty.
  std::span<const Card> hand{};
  std::span<const Card> playable{};
  std::span<const Card> table{};
  /// By seat.
  std::span<const int> hand_sizes{};
  /// Every turn so far. Seat `t % rules.players` played turn `t`.
  std::span<const Move> history{};
  bool may_pass = false;
  int passes_left = 0;
  /// New random bits at each turn. A strategy that takes all its randomness from them is
  /// repeatable.
  std::uint64_t luck = 0;
};

// NOLINTEND(readability-redundant-member-init)

/// Any name that the program takes, such as "lanes" or "mine.py:greed=0.3", or a function that
/// returns one of the playable cards, or a pass where the view allows it.
///
/// Each seat gets a new copy of the function for each game, so it may keep notes on that game in
/// what it holds by value. Copies run on many threads at once.
using Strategy = std::variant<std::string, std::function<Move(const View&)>>;

}  // namespace playout::inline v1
